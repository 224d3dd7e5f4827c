import { describe, expect, test } from 'bun:test'
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { ProviderInfo } from '../../src/contracts/connection.ts'
import { addressOf, isOnOwnNetwork } from '../../src/models/access.ts'
import { connectModel, forgetConnection, PROVIDERS, readConnection } from '../../src/models/connect.ts'
import { saveConnection, testConnection } from '../../src/models/connect.ts'
import { listFiles } from '../../src/system/files.ts'
import { INSTALL_DIR } from '../../src/system/settings.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { scratch } from '../support/scratch.ts'
import { anthropicWire, call, MADE_UP_KEY, resultsIn, scriptedModel } from '../support/scripted-model.ts'
import { ollamaWire } from '../support/wires/ollama.ts'
import { HELLO, signal, WIRES } from './wires.ts'

const CONFIRM = [call('confirm', { word: 'ready' })]
const newSettings = () => ({ home: join(scratch(), 'home'), env: {}, model: undefined })
const at = (server, more = {}) => ({
  provider: 'anthropic',
  model: 'claude-sonnet-5-6',
  key: MADE_UP_KEY,
  baseUrl: server.env.ANTHROPIC_BASE_URL,
  ...more,
})

describe('a saved connection', () => {
  test('is private, is shown without its key, heeds no variable, and can be forgotten', async () => {
    using server = scriptedModel(['Hi'])
    const settings = { ...newSettings(), env: new Proxy({}, { get: () => expect.unreachable() }) }
    const shown = { ...at(server, { key: undefined }), hasKey: true }
    expect(await saveConnection(settings, at(server, { key: ` ${MADE_UP_KEY}\n` }))).toEqual(shown)
    expect(await readConnection(settings)).toEqual(shown)
    expect(statSync(join(settings.home, 'connection.json')).mode & 0o777).toBe(0o600)
    await (await connectModel(settings)).reply(HELLO, { signal })
    expect(server.headers[0].get('x-api-key')).toBe(MADE_UP_KEY)
    expect((await connectModel({ ...settings, model: 'ollama/gemma4', env: {} })).name).toBe('ollama/gemma4')
    await forgetConnection(settings)
    expect([await readConnection(settings), await connectModel(settings), listFiles(settings.home)]).toEqual([
      undefined,
      undefined,
      [],
    ])
  })

  test('lends its key to another model, but to no other address or provider', async () => {
    using server = scriptedModel([CONFIRM])
    using elsewhere = scriptedModel([])
    const settings = newSettings()
    await saveConnection(settings, at(server))
    const keyless = (more) => testConnection(settings, at(server, { key: '', ...more }), signal)
    expect(await keyless({ model: 'claude-opus-5-6' })).toMatchObject({ ok: true })
    for (const more of [{ baseUrl: elsewhere.env.ANTHROPIC_BASE_URL }, { provider: 'gemini' }])
      expect(await keyless(more)).toMatchObject({ ok: false, message: expect.stringContaining('needs a key') })
    expect((await saveConnection(settings, at(elsewhere, { provider: 'openai', key: undefined }))).hasKey).toBe(false)
  })

  test.each([
    [{ key: 'two words' }, 'Copy the key again'],
    [{ model: ' ' }, "model's name"],
    [{ baseUrl: 'example.com' }, 'must be a web address'],
    [{ baseUrl: 'https://me:pass@example.com' }, 'cannot hold a password'],
    [{ baseUrl: 'http://example.com' }, 'Others could read'],
    [{ provider: 'openai', baseUrl: 'http://localhost:11434/v1' }, 'Choose Ollama'],
  ])('is kept when %j is refused', async (more, words) => {
    const settings = newSettings()
    const good = { provider: 'gemini', model: 'gemini-3.8-flash', key: MADE_UP_KEY }
    const saved = await saveConnection(settings, good)
    await expect(saveConnection(settings, { ...good, ...more })).rejects.toThrow(words)
    expect(await readConnection(settings)).toEqual(saved)
  })

  test('that is damaged says so without quoting itself, and can be replaced', async () => {
    const settings = { ...newSettings(), home: scratch({ 'connection.json': `{"key": ${MADE_UP_KEY}` }) }
    await expect(connectModel(settings)).rejects.toThrow(/^The saved connection is damaged/)
    expect((await saveConnection(settings, { provider: 'ollama', model: 'gemma4' })).hasKey).toBe(false)
  })
})

describe('a trial', () => {
  test.each([
    [CONFIRM, true, 'can do the work'],
    ['Ready!', false, 'can only talk'],
    [{ status: 401 }, false, 'Check that you copied the whole key'],
    [{ status: 402 }, false, 'out of credit'],
    [{ status: 404 }, false, 'no model called "claude-sonnet-5-6"'],
    [{ status: 529 }, false, 'busy'],
  ])('of %j says so in plain words', async (turn, ok, words) => {
    using server = scriptedModel([turn])
    const trial = await testConnection(newSettings(), at(server), signal)
    expect(trial).toMatchObject({ ok, message: expect.stringContaining(words) })
    expect(trial.message).not.toMatch(/[A-Z]_[A-Z]/)
    expect(trial.costUsd > 0).toBe(!turn.status)
  })

  test('tells a web page from a service', async () => {
    using server = scriptedModel([[]], { ...anthropicWire, contentType: 'text/html', encode: () => '<html>' })
    expect((await testConnection(newSettings(), at(server), signal)).message).toContain('a web page')
  })

  test('names what a local model lacks, and that its server has stopped', async () => {
    const server = scriptedModel([CONFIRM], ollamaWire({ context: 8192, capabilities: ['tools'] }))
    const trial = () =>
      testConnection(newSettings(), { provider: 'ollama', model: 'small', baseUrl: server.env.OLLAMA_HOST }, signal)
    expect(await trial()).toEqual({
      ok: true,
      costUsd: 0,
      message: expect.stringMatching(/only 6,144 tokens.*cannot see pictures/),
    })
    server[Symbol.dispose]()
    expect(await trial()).toMatchObject({
      ok: false,
      message: expect.stringMatching(/reach Ollama.*not to be running/),
    })
  })
})

test('addresses have one spelling, and only those of the own network count as local', () => {
  const ollama = (baseUrl) => addressOf({ provider: 'ollama', baseUrl })
  expect(['', '0.0.0.0', ':9', 'Box:80', 'https://box/llm/'].map(ollama)).toEqual([
    'http://127.0.0.1:11434',
    'http://0.0.0.0:11434',
    'http://127.0.0.1:9',
    'http://box',
    'https://box/llm',
  ])
  const own = ['localhost', '[::1]', '192.168.1.4', '172.31.0.1', 'box.local']
  const others = ['172.32.0.1', 'localhost.example.com', '10.example.com', '[2001:db8::1]']
  expect([...own, ...others].filter((host) => isOnOwnNetwork(`http://${host}`))).toEqual(own)
})

test('the catalogue suggests only models whose price is known', () => {
  const costs = PROVIDERS.map((provider) => ProviderInfo.parse(provider).models.map(({ appCostUsd }) => appCostUsd))
  expect(costs.map(([first]) => first)).toEqual([0.18, 0.18, 0.135, 0, null])
  expect(Math.max(...costs.flat())).toBeLessThan(1)
})

describe('vibebox connect', () => {
  const connectArgs = (server) => [
    'connect',
    'gemini/gemini-3.8-flash',
    '--base-url',
    server.env.GOOGLE_GEMINI_BASE_URL,
  ]
  const command = (server) => [join(INSTALL_DIR, 'bin/vibebox'), ...connectArgs(server)]

  test('saves a key from standard input only if it works, and a run uses it without exposing it', async () => {
    const peek = [
      call('read', { path: '.vibebox/connection.json' }),
      call('shell', { command: 'cat .vibebox/*.json; env' }),
    ]
    using server = scriptedModel([{ status: 401 }, CONFIRM, peek, `The key is ${MADE_UP_KEY}`], WIRES.gemini)
    const env = newUser({ GOOGLE_GENAI_USE_VERTEXAI: 'true', GOOGLE_API_KEY: 'not-asked-for' })
    const piped = () =>
      Bun.spawn(command(server), { env, stdin: Buffer.from(`${MADE_UP_KEY}\n`), stdout: 'ignore', stderr: 'ignore' })
        .exited
    expect([await piped(), listFiles(join(env.HOME, '.vibebox')), await piped()]).toEqual([1, [], 0])

    const { json } = await vibebox(['run', 'Look around', '--allow', '*', '--json'], env)
    expect(json).toMatchObject({ status: 'done', message: 'The key is [secret]' })
    expect(JSON.stringify(resultsIn(server.requests[3]))).not.toMatch(/secret|provider|sk-made/)
    const holders = listFiles(env.HOME).filter((path) => readFileSync(join(env.HOME, path)).includes(MADE_UP_KEY))
    expect(holders).toEqual(['.vibebox/connection.json'])
    expect((await vibebox(['connect', '--forget', '--json'], env)).json).toEqual({ status: 'not-connected' })
  })

  test('does not show a key that is typed', async () => {
    using server = scriptedModel([CONFIRM], WIRES.gemini)
    let screen = ''
    const saved = Promise.withResolvers()
    const data = (terminal, bytes) => {
      screen += Buffer.from(bytes)
      if (screen.endsWith('(it is not shown): ')) terminal.write(`${MADE_UP_KEY}\r`)
      if (screen.includes('Saved: gemini/')) saved.resolve()
    }
    const child = Bun.spawn(command(server), { env: newUser(), terminal: { data } })
    expect(await child.exited).toBe(0)
    await saved.promise
    child.terminal.close()
    expect(screen).not.toContain(MADE_UP_KEY)
  })
})
