// Claude Code through the commands and the daemon.
import { describe, expect, test } from 'bun:test'
import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brief, make, userOf } from '../make/tally.ts'
import { noClaude, scriptedClaude } from '../support/claude.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { until } from '../support/daemon.ts'
import { FIXED, finish, submitSpec } from '../support/desk-turns.ts'
import { openDesk } from '../support/desk.ts'
import { scratch } from '../support/scratch.ts'
import { call, hang, MADE_UP_KEY, say } from '../support/scripted-model.ts'
import { answersIn, claudesOf, noSandbox } from './rig.ts'

describe.skipIf(noClaude || noSandbox).concurrent('on Claude Code', () => {
  test('connecting asks no model, says what is missing, and then vibebox run works', async () => {
    using model = scriptedClaude([
      [call('Write', { file_path: 'a.txt', content: 'A' }), call('Bash', { command: 'rm a.txt' })],
      'Written.',
    ])
    const user = newUser({ ...model.env, VIBEBOX_MODEL: '' })
    const connect = (more = {}) => vibebox(['connect', 'claude-code/haiku', '--json'], { ...user, ...more })
    const PATH = user.PATH.split(':')
      .filter((folder) => !Bun.which('claude', { PATH: folder }))
      .join(':')
    const [missing, loggedOut] = await Promise.all([connect({ PATH }), connect({ ANTHROPIC_API_KEY: '' })])
    expect(missing.json.message).toMatch(/Claude Code was not found.*Nothing was saved/)
    expect(loggedOut.json.message).toMatch(/not logged in.*Nothing was saved/)
    expect((await connect()).json.connection).toEqual({ provider: 'claude-code', model: 'haiku', hasKey: false })
    const { json } = await vibebox(['run', 'Write a.txt', '--cwd', scratch(), '--json'], user)
    expect(json).toMatchObject({ status: 'done', message: 'Written.', changed: ['a.txt'], denied: ['line: rm a.txt'] })
    expect(model.requests[0].model).toContain('haiku')
  })

  test("Make's conversations have only Make's tools, and its rules hold", async () => {
    const questions = [{ question: 'Which database?', choices: ['One', 'Another'] }]
    using model = scriptedClaude([
      [call('Bash', { command: 'id' }), ...brief({ questions })],
      brief({ questions }),
      brief({ refusal: 'That cannot be an app.' }),
    ])
    const { json } = await make(userOf(model))
    expect(json).toMatchObject({ status: 'refused', message: expect.stringContaining('That cannot be an app.') })
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['submit_brief'])
    expect(answersIn(model.requests[2])[0]).toContain('this is technical')
  })

  test('a spec task gets to review, through an approval and the death of the daemon', async () => {
    const paths = Object.keys(FIXED)
    using model = scriptedClaude([
      [call('Read', { file_path: 'src/sum.js' })],
      [submitSpec()],
      [...paths.map((file_path) => call('Read', { file_path })), call('Bash', { command: 'uname | tee /tmp/name' })],
      hang,
      [...paths.map((file_path) => call('Write', { file_path, content: FIXED[file_path] })), finish()],
    ])
    await using desk = await openDesk({ ...model.env, VIBEBOX_MODEL: '' }, { settings: { engine: 'claude-code' } })
    const id = await desk.add('Fix the sum', { mode: 'spec' })
    const { spec } = await desk.act(id, 'investigate')
    await desk.must(`POST /api/tasks/${id}/approve`, { hash: spec.hash })
    await desk.api(`POST /api/tasks/${id}/implement`, {})
    await desk.must(`POST /api/inbox/${(await desk.asked()).id}`, { approved: true })
    await model.received(4)
    const claudes = () => claudesOf(join(desk.user.HOME, '.vibebox'))
    const [orphan] = await claudes()
    await desk.restart()
    await until(async () => !(await claudes()).includes(orphan))
    await model.received(5)
    expect([orphan > 0, (await desk.rested(id)).status]).toEqual([true, 'review'])
    expect(answersIn(model.requests[4])[2]).toContain('Linux')
    expect(await desk.must('GET /api/claude-sessions')).toEqual([])
  })

  test('a task that waits gives its place to the next, and its call is carried out after the answer', async () => {
    using model = scriptedClaude([
      [call('Read', { file_path: 'package.json' }), call('Bash', { command: 'uname | tee name' })],
      'Nothing to do.',
      'Named.',
    ])
    await using desk = await openDesk(model.env, { settings: { mode: 'vibe' }, repositorySettings: { checks: [] } })
    await desk.must('PATCH /api/desk', { runsAtOnce: 1 })
    const [first, second] = [await desk.add('First'), await desk.add('Second')]
    expect((await desk.act(first, 'implement')).status).toBe('waiting')
    const asked = await desk.asked()
    expect((await desk.act(second, 'implement')).status).toBe('incomplete')
    expect(await claudesOf(join(desk.user.HOME, '.vibebox'))).toEqual([])
    await desk.restart()
    expect(await desk.asked()).toEqual(asked)
    expect((await desk.answer({ approved: true })).status).toBe('review')
    expect(answersIn(model.requests[2])).toEqual([expect.stringContaining('scripts'), expect.stringContaining('Linux')])
  })

  test('its history is listed by page and project, read, and continued as a copy', async () => {
    using model = scriptedClaude([
      [say('Looking.'), call('Read', { file_path: 'package.json' })],
      'It adds.',
      'Nothing to do.',
    ])
    const config = scratch()
    await using desk = await openDesk({ ...model.env, CLAUDE_CONFIG_DIR: config })
    expect(await desk.must('GET /api/claude-sessions')).toEqual([])
    const prompt = `What is this? ${MADE_UP_KEY}`
    await Bun.spawn(['claude', '-p', '--permission-mode=default', prompt], {
      cwd: desk.folder,
      env: desk.user,
      stdin: 'ignore',
    }).exited
    const beside = join(config, 'projects', `${desk.folder}-old`.replace(/[^a-z\d]/gi, '-'))
    mkdirSync(beside)
    for (let age = 0; age < 60; age++) {
      const said = {
        type: 'user',
        cwd: `${desk.folder}-old`,
        timestamp: new Date(),
        message: { content: `Old ${age}` },
      }
      const rows = age % 10 ? [{ pad: 'x'.repeat(age === 1 ? 100_000 : 0) }, null, said] : []
      const path = join(beside, `${crypto.randomUUID()}.jsonl`)
      writeFileSync(path, `${rows.map((row) => JSON.stringify(row)).join('\n')}\n{"cut":`)
      utimesSync(path, 1e9, 1e9 - age)
    }
    const titles = async (query) => (await desk.must(`GET /api/claude-sessions?${query}`)).map(({ title }) => title)
    expect((await titles('')).slice(0, 2)).toEqual(['What is this? [secret]', 'Old 1'])
    expect(await titles('offset=53')).toEqual(['Old 58', 'Old 59'])
    const [session, ...others] = await desk.must(`GET /api/claude-sessions?project=${desk.project}`)
    expect([session.folder, others]).toEqual([desk.folder, []])
    const { entries } = await desk.must(`GET /api/claude-sessions/${session.id}`)
    expect(entries.map(({ event }) => event.text ?? event.summary ?? event.failed)).toEqual([
      'What is this? [secret]',
      'Looking.',
      expect.stringContaining('package.json'),
      false,
      'It adds.',
    ])
    expect((await desk.api('GET /api/claude-sessions/..%2Fx')).status).toBe(404)

    const file = join(beside.slice(0, -'-old'.length), `${session.id}.jsonl`)
    const before = readFileSync(file, 'utf8')
    await desk.act(await desk.add('Go on', { claudeSession: session.id }), 'implement')
    expect(JSON.stringify(model.requests[2].messages)).toMatch(/What is this.*It adds.*Go on/)
    expect(readFileSync(file, 'utf8')).toBe(before)
    const late = await desk.add('Go on', { claudeSession: session.id })
    rmSync(file)
    const lost = await desk.act(late, 'implement')
    expect(lost).toMatchObject({ status: 'failed', note: expect.stringContaining('No conversation found') })
  })
})
