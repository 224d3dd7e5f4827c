import { expect, test } from 'bun:test'
import { MAX_DEATHS } from '../../src/store/deaths.ts'
import { brief, make, REQUEST, textOf, userOf } from '../make/tally.ts'
import { standIn, startDaemon, until } from '../support/daemon.ts'
import { hang, MADE_UP_KEY, scriptedModel } from '../support/scripted-model.ts'

const QUESTION = { question: 'Should it start again each day?', choices: ['No', 'Yes'] }
const asking = brief({ questions: [QUESTION] })
const statuses = async (daemon) => (await daemon.api('GET /api/builds')).body.map(({ status }) => status).toReversed()

test('two builds run at once, the rest wait, and each can be stopped and cleared away', async () => {
  using model = scriptedModel([hang, hang, hang])
  await using daemon = await startDaemon(userOf(model))
  const ids = []
  for (const number of [1, 2, 3, 4]) ids.push(await daemon.order(`${REQUEST} ${number}`))
  await model.received(2)
  expect(await statuses(daemon)).toEqual(['running', 'running', 'queued', 'queued'])
  expect((await daemon.api(`POST /api/builds/${ids[0]}/resume`, {})).status).toBe(409)
  for (const id of [ids[2], ids[0]]) await daemon.api(`POST /api/builds/${id}/stop`)
  await model.received(3)
  expect(textOf(model.requests[2])).toContain(`${REQUEST} 4`)
  await daemon.api(`DELETE /api/builds/${ids[2]}`)
  expect(await statuses(daemon)).toEqual(['stopped', 'running', 'running'])
})

test('a build outlives SIGTERM and SIGKILL, repeats no finished step, and is not restarted for ever', async () => {
  const sawSample = (request) => (expect(textOf(request)).toContain('stall,visitors'), brief())
  using model = scriptedModel([hang, sawSample, ...Array(MAX_DEATHS).fill(hang)])
  const env = userOf(model)
  await using first = await startDaemon(env)
  const id = await first.order(REQUEST, { attachments: [{ name: 'days.csv', base64: btoa('stall,visitors') }] })
  await model.received(1)
  expect(await first.end()).toMatchObject({ code: 0, stderr: '' })
  for (let death = 1; death <= MAX_DEATHS; death++) {
    await using daemon = await startDaemon(env)
    await model.received(2 + death)
    expect(await daemon.build(id)).toMatchObject({ status: 'running', name: 'Tally', canStop: true })
    await daemon.end('SIGKILL')
  }
  await using last = await startDaemon(env)
  expect(await last.build(id)).toMatchObject({ status: 'failed', message: expect.stringContaining('cut off') })
  expect((await last.api('GET /api/apps')).body).toMatchObject([{ name: 'Tally', isDelivered: false }])
})

test("a command's build is heard on the socket, missed by no reconnect, and can be answered here", async () => {
  using model = scriptedModel([asking, (request) => (expect(textOf(request)).toContain('day? On Mondays'), hang)])
  const env = userOf(model)
  await using daemon = await startDaemon(env)
  await using live = await daemon.listen()
  await make(env)
  await until(() => live.events.at(-1)?.event.status === 'waiting')
  expect(live.events.map(({ seq }) => seq)).toEqual(live.events.map((_, index) => index + 1))
  await using again = await daemon.listen('?after=2')
  await until(() => again.events.length === live.events.length - 2)
  expect(again.events).toEqual(live.events.slice(2))

  const [{ id }] = (await daemon.api('GET /api/builds')).body
  const waiting = await daemon.build(id)
  expect(waiting).toMatchObject({ status: 'needs-input', request: REQUEST, questions: [QUESTION] })
  expect(waiting.costUsd).toBeGreaterThan(0)
  await daemon.api(`POST /api/builds/${id}/resume`, { answers: ['On Mondays'] })
  await model.received(2)
  expect(await statuses(daemon)).toEqual(['running'])
})

test('the desktop is told of an end only when no page is open', async () => {
  const desktop = standIn('notify-send')
  await using daemon = await startDaemon(userOf({}, { PATH: desktop.path }))
  {
    await using _page = await daemon.listen('', { origin: daemon.url, authorization: `Bearer ${daemon.token}` })
    await daemon.ended(await daemon.order('A keylogger that steals passwords'))
  }
  const { unmatched } = await daemon.ended(await daemon.order('A to-do list that sends me a fax'))
  expect(unmatched).toMatchObject({ nearest: { name: 'todo' }, lacking: [expect.stringContaining('fax')] })
  await until(() => desktop.calls().length > 0)
  expect(desktop.calls()).toEqual(['--app-name=VibeBox -- No ready-made app does all this.'])
})

test('a key is saved only when it works, is used by builds, and never comes back', async () => {
  const echo = { status: 401, type: 'authentication_error', message: `bad key ${MADE_UP_KEY}` }
  using model = scriptedModel([echo, [{ type: 'tool_use', name: 'confirm', input: { word: 'ready' } }], echo])
  await using daemon = await startDaemon(userOf({}))
  await using _events = await daemon.listen()
  const baseUrl = model.env.ANTHROPIC_BASE_URL
  const connection = { provider: 'anthropic', model: 'claude-sonnet-5-6', key: MADE_UP_KEY, baseUrl }
  const connect = async (more) => (await daemon.api('PUT /api/connection', { ...connection, ...more })).body
  const setup = async () => (await daemon.api('GET /api/setup')).body

  for (const wrong of [{ provider: MADE_UP_KEY }, { key: `${MADE_UP_KEY} x` }, { baseUrl: MADE_UP_KEY }, {}])
    expect((await connect(wrong)).ok).toBeFalsy()
  expect((await setup()).connection).toBeNull()
  expect((await connect()).ok).toBe(true)
  expect(await setup()).toMatchObject({ model: 'Claude Sonnet 5.6', connection: { hasKey: true } })
  expect((await daemon.ended(await daemon.order(REQUEST))).status).toBe('failed')
  expect(model.headers[2].get('x-api-key')).toBe(MADE_UP_KEY)
  await daemon.api('DELETE /api/connection')
  expect((await setup()).model).toBeNull()
  const { stdout, stderr } = await daemon.end()
  expect(daemon.replies.join() + stdout + stderr).not.toContain(MADE_UP_KEY)
})
