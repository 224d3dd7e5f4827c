// Two real daemons on a PostgreSQL that syncs its commits. Each test goes on from where the last one ended.
import { afterAll, expect, test } from 'bun:test'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { claim } from '../../src/crew/deploy/elsewhere.ts'
import { openStore } from '../../src/store/store.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { openCluster } from '../support/cluster.ts'
import { git, repository, SUMS } from '../support/repository.ts'
import { scratch } from '../support/scratch.ts'
import { anthropicWire, call, hang, resultsIn, scriptedModel } from '../support/scripted-model.ts'
import { answering, chatLoad, expectAllAnswered, until } from './nodes-load.ts'

/** For a longer run by hand. */
const ROUNDS = Number(process.env.NODE_ROUNDS ?? 1)

const orchestrator = answering()
let agent = (_request): unknown => hang
const isChat = (request) => /shop\d+-/.test(JSON.stringify(request.messages))
const model = scriptedModel([], anthropicWire, (request) => (isChat(request) ? orchestrator.turn : agent)(request))
const cluster = await openCluster({ ...model.env, VIBEBOX_TAKEOVER_SECONDS: '3' }, { isDurable: true })
const store = await openStore({ databaseUrl: cluster.databaseUrl })
const { db } = store
let [a, b] = cluster.nodes
afterAll(async () => {
  await store[Symbol.asyncDispose]()
  await cluster[Symbol.asyncDispose]()
  model[Symbol.dispose]()
})

const folders = [0, 1, 2].map(() => repository(SUMS))
const projects = await Array.fromAsync(
  [a, a, b],
  async (node, at) => (await node.must('POST /api/projects', { folder: folders[at] })).id,
)
const holders = async (node) =>
  (await node.api('GET /api/nodes')).body.map?.(({ name, state, heldBy }) => `${name} ${state} ${heldBy}`).join()
const settled = (node, standing) => until(async () => (await holders(node)) === standing)
const task = (node, id, status) =>
  until(() => node.api(`GET /api/tasks/${id}`).then(({ body }) => body.status === status && body))
const deaths = async () =>
  [
    ...(await sql`select (data->>'deaths')::int as deaths from pgboss.job`.execute(db)).rows,
    ...(await db.selectFrom('tasks').select('deaths').execute()),
  ].reduce((sum, row) => sum + row.deaths, 0)

await db.insertInto('counters').values({ name: 'handovers', value: 0 }).execute()
await sql`create function note() returns trigger language plpgsql as 'begin update counters set value = value + 1 where name = ''handovers''; return null; end'`.execute(
  db,
)
await sql`create trigger note after update on nodes for each row when (old.holder is distinct from new.holder) execute function note()`.execute(
  db,
)
const handovers = async () =>
  (await db.selectFrom('counters').select('value').where('name', '=', 'handovers').executeTakeFirst()).value

let taskId

test("one node's work is seen, approved, paused and stopped from the other", async () => {
  const twin = vibebox(['serve', '--port', '0'], newUser({ ...cluster.shared, VIBEBOX_NODE: 'a' }))
  await using socket = await b.listen()
  const answers = []
  agent = (request) =>
    request.messages.length === 1 ? [call('shell', { command: 'git push' })] : (answers.push(resultsIn(request)), hang)
  await b.must(`PATCH /api/projects/${projects[0]}`, { grants: ['unsandboxed'] })
  taskId = (await b.must(`POST /api/projects/${projects[0]}/tasks`, { title: 'Push', mode: 'vibe' })).id
  await b.must(`POST /api/tasks/${taskId}/implement`, {})
  await task(b, taskId, 'waiting')
  expect([a, b].map(({ user }) => existsSync(join(user.HOME, '.vibebox/worktrees')))).toEqual([true, false])

  const [asked] = await b.must('GET /api/inbox')
  await b.must(`POST /api/inbox/${asked.id}`, { approved: true })
  await until(() => answers.length > 0)
  await b.must('PATCH /api/desk', { isPaused: true })
  await task(b, taskId, 'queued')
  await b.must('PATCH /api/desk', { isPaused: false })
  await until(() => answers.length > 1)
  await b.must(`POST /api/tasks/${taskId}/stop`, {})
  expect((await task(a, taskId, 'stopped')).runs).toMatchObject([{ status: 'cancelled' }])

  const stored = await store.eventsAfter(socket.events[0].seq - 1)
  await until(() => socket.events.length >= stored.length)
  expect(socket.events.slice(0, stored.length)).toEqual(stored)
  expect(stored.map(({ event }) => event.type)).toContain('tool.finished')

  const { url } = await a.must('POST /api/desk/export', {})
  expect((await (await fetch(b.url + url)).json()).projects).toHaveLength(3)
  expect((await fetch(b.url + url)).status).toBe(404)
  expect((await fetch(`${a.url}/api/projects`, { headers: { 'vibebox-node': 'e30.made-up' } })).status).toBe(403)
  expect(await twin).toMatchObject({ code: 2, stderr: expect.stringContaining('named a is running already') })
})

test(
  'under load, a killed node and a crashed database lose nothing, repeat no deploy and keep each order',
  async () => {
    const checks = projects.map(() => 0)
    using site = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      fetch: ({ url }) => (checks[url.at(-1)]++, new Response('ok')),
    })
    for (const [at, id] of projects.entries())
      await b.must(`POST /api/projects/${id}/monitors`, { url: site.url.href + at, every: '1s' })
    const checkedAgain = (before = [...checks]) => until(() => checks.every((count, at) => count > before[at]))
    const outside = scratch({ deploys: '' })
    const deploys = () => readFileSync(join(outside, 'deploys'), 'utf8').split('\n').filter(Boolean)
    const deployCommand = `echo $VIBEBOX_COMMIT >> ${outside}/deploys; until rm ${outside}/go; do sleep 0.1; done`
    const at = `/api/projects/${projects[1]}`
    await b.must(`POST ${at}/targets/staging`, {
      target: { kind: 'commands', deployCommand, isConfined: false },
      secrets: {},
    })
    await using socket = await b.listen('?after=0')
    const load = chatLoad(() => [a, b], projects, 200)

    for (let round = 1; round <= ROUNDS; round++) {
      git(folders[1], 'commit', '--allow-empty', '-m', `Round ${round}`)
      const deployment = await b.must(`POST ${at}/deployments`, { environment: 'staging' })
      await b.must(`POST /api/tasks/${taskId}/resume`, {})
      await Promise.all([load.more(2), task(b, taskId, 'implementing'), until(() => deploys().length === round)])
      Object.assign(orchestrator, { held: 0, holds: (project) => project !== 'shop2' })
      await until(() => orchestrator.held >= 2)
      await a.end('SIGKILL')
      orchestrator.holds = undefined
      const meanwhile = await b.api(`GET ${at}`)
      expect([meanwhile.status, meanwhile.headers.get('retry-after')]).toEqual([503, '2'])

      await settled(b, 'a away b,b up b')
      await Promise.all([load.more(2), checkedAgain()])
      await until(async () => (await task(b, taskId, 'queued')).note.includes('on node a, which is away'))
      expect((await b.api(`GET /api/tasks/${taskId}/changes`)).status).toBe(503)
      expect((await b.api(`GET ${at}/workspace/coder`)).status).toBe(503)
      a = await cluster.start('a')
      await settled(b, 'a up a,b up b')
      await task(b, taskId, 'implementing')

      // The first is for longer than a takeover takes. Later ones also come at once, and in the midst of any query.
      const before = await handovers()
      let starting
      await cluster.postgres.restart(async () => {
        starting = openStore({ databaseUrl: cluster.databaseUrl }, 60_000)
        expect((await b.api('GET /api/projects')).status).toBe(503)
        await Bun.sleep(round % 2 ? 3200 : 0)
      })
      await using _late = await starting
      await Promise.all([load.more(2), checkedAgain()])
      expect([before >= 2 * round, await handovers()]).toEqual([true, before])
      writeFileSync(join(outside, 'go'), '')
      const ended = await until(() =>
        b.api(`GET /api/deployments/${deployment.id}`).then(({ body }) => body.endedAt && body),
      )
      expect([ended.status, deploys().length]).toEqual(['unconfirmed', round])
      await task(b, taskId, 'implementing')
      if (round < ROUNDS) await b.must(`POST /api/tasks/${taskId}/stop`, {})
    }

    await load.stop()
    await expectAllAnswered(db, projects, load.accepted)
    expect([...load.statuses].toSorted()).toEqual([200, 503, undefined])
    expect(await db.selectFrom('queue').select('error').where('status', '=', 'failed').execute()).toEqual([])
    const last = (await db.selectFrom('counters').select('value').where('name', '=', 'events').executeTakeFirst()).value
    await until(() => socket.events.length >= last)
    expect(socket.events.map(({ seq }) => seq)).toEqual(socket.events.map((_, index) => index + 1))
    for (const id of projects)
      for (const monitor of (await b.must(`GET /api/projects/${id}/health`)).monitors)
        await b.must(`DELETE /api/monitors/${monitor.id}`)
  },
  120_000 * ROUNDS,
)

test('a node that stands still just as it means to deploy leaves that to its stand-in', async () => {
  const ran = join(scratch(), 'ran')
  const at = `/api/projects/${projects[0]}`
  // Its stand-in needs no Gitea, since both nodes see the operator's folder.
  const target = { kind: 'commands', deployCommand: `echo $PWD >> ${ran}`, isConfined: false }
  await b.must(`POST ${at}/targets/staging`, { target, secrets: {} })
  const { id } = await db.transaction().execute(async (tx) => {
    await sql`lock table effects in share mode`.execute(tx)
    const ordered = await b.must(`POST ${at}/deployments`, { environment: 'staging' })
    await until(async () => (await sql`select 1 from pg_locks where not granted`.execute(db)).rows.length)
    void a.end('SIGSTOP')
    return ordered
  })
  await until(() => existsSync(ran))
  void a.end('SIGCONT')
  await settled(b, 'a up a,b up b')
  await until(async () => (await b.api(`GET /api/deployments/${id}`)).body.endedAt)
  expect(existsSync(join(a.user.HOME, '.vibebox/deploys', projects[0]))).toBe(false)
  expect(readFileSync(ran, 'utf8').split('\n')).toEqual([expect.stringContaining(b.user.HOME), ''])
  expect(await claim({ store: { db, node: 'a' } }, id)).toBe(false)
})

test('a node that is told to stop finishes its turn and hands over, and can then be retired', async () => {
  const made = await a.must('POST /api/projects', { name: 'Empty' })
  expect(existsSync(join(b.user.HOME, '.vibebox/repositories'))).toBe(true)
  expect((await a.api(`PUT /api/projects/${made.id}/seat`, { node: 'a' })).body.message).toContain(
    'not connected to Gitea',
  )
  expect((await b.api('POST /api/nodes/a/retire', {})).body.message).toContain('Stop it first')

  const [reply, asked] = [Promise.withResolvers(), Promise.withResolvers()]
  agent = (request) =>
    JSON.stringify(request.messages).includes('Last words') ? (asked.resolve(), reply.promise) : hang
  const { id } = await a.must(`POST /api/projects/${projects[0]}/chat`, { text: 'Last words' })
  const { turn } = orchestrator
  orchestrator.turn = agent
  await asked.promise
  const stopping = a.end()
  await settled(b, 'a draining a,b up b')
  reply.resolve('Farewell.')
  const { code, stderr } = await stopping
  orchestrator.turn = turn
  expect([code, stderr.replaceAll(/.* database .*\n/g, '')]).toEqual([0, ''])
  await settled(b, 'a stopped b,b up b')
  expect([(await b.must(`GET /api/chat/${id}`)).reply, await deaths()]).toEqual(['Farewell.', 0])

  expect((await b.api('POST /api/nodes/a/retire', {})).body.message).toContain('--force')
  expect((await vibebox(['node', 'retire', 'a', '--force', '--json'], b.user)).json).toEqual({ name: 'a', moved: 2 })
  expect(await b.must('GET /api/nodes')).toMatchObject([{ name: 'b', projects: 4, heldBy: 'b' }])
  const after = await b.must(`POST /api/projects/${projects[0]}/chat`, { text: 'shop0-moved' })
  await until(async () => (await b.must(`GET /api/chat/${after.id}`)).status === 'answered')
  expect((await b.end()).stderr.replaceAll(/.* database .*\n/g, '')).toBe('')
})
