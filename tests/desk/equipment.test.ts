import { expect, test } from 'bun:test'
import fc from 'fast-check'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { toolName, toOutput } from '../../src/agent/mcp/tools.ts'
import { SEEDED } from '../agent/rig.ts'
import { noNamespaces } from '../support/confined.ts'
import { until } from '../support/daemon.ts'
import { openDesk } from '../support/desk.ts'
import { call, hang, resultsIn, scriptedModel } from '../support/scripted-model.ts'
import { isRunning } from '../system/watch.ts'
import { overHttp } from './mcp-server.ts'

const TOKEN = 'made-up-token-0123456789'
const settings = { mode: 'vibe', level: 'free' }
const logOf = async (desk, id) =>
  (await desk.must(`GET /api/runs/${(await desk.task(id)).runs[0].id}/log`)).entries.map(({ event }) => event)
const textsIn = (request) => resultsIn(request).map(({ content }) => content[0]?.text ?? content)

test.concurrent.skipIf(noNamespaces)(
  "set-up installs from the user's mirror with no token, names a refused host, and its cache lasts",
  async () => {
    const files = {
      'package/package.json': '{"name":"answer","version":"1.0.0"}',
      'package/index.js': 'module.exports = 42',
    }
    const tarball = await new Bun.Archive(files, { compress: 'gzip' }).bytes()
    const credentials = new Set()
    await using mirror = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      fetch({ url, headers }) {
        credentials.add(headers.get('authorization'))
        const versions = { '1.0.0': { name: 'answer', version: '1.0.0', dist: { tarball: `${mirror.url}answer.tgz` } } }
        return url.endsWith('.tgz') ? new Response(tarball) : Response.json({ name: 'answer', versions })
      },
    })
    await using assets = Bun.serve({ hostname: '127.0.0.2', port: 0, fetch: () => new Response('asset') })
    const command = `node -p "require('answer')"; cat ~/asset; ls ~/.npm; curl -fs ${mirror.url} || echo closed`
    using model = scriptedModel([[call('shell', { command })], hang])
    await using desk = await openDesk(model.env, {
      files: { 'package.json': '{"dependencies":{"answer":"1"}}' },
      settings,
      repositorySettings: {
        setupCommand: `curl -fsS ${assets.url} > ~/asset && npm install --no-audit --no-update-notifier`,
      },
    })
    writeFileSync(join(desk.user.HOME, '.npmrc'), `registry=${mirror.url}\n//${mirror.url.host}/:_authToken=${TOKEN}\n`)
    const id = await desk.add('Answer')
    const refusal = expect.stringMatching(`403[^]*refused to connect to ${assets.url.host}.*under Hosts`)
    expect(await desk.act(id, 'implement')).toMatchObject({ status: 'failed', note: refusal })
    await desk.must(`PATCH /api/projects/${desk.project}`, { hosts: [assets.url.host] })
    await desk.must(`POST /api/tasks/${id}/resume`)
    await Promise.race([model.received(2), desk.rested(id).then(({ note }) => Promise.reject(new Error(note)))])
    expect(textsIn(model.requests[1])[0]).toMatch(/^42\nasset_cacache[^]*closed/)
    expect((await logOf(desk, id)).filter(({ name }) => name === 'set-up')).toMatchObject([
      { type: 'tool.started', summary: expect.stringContaining('npm install') },
      { failed: true, output: refusal },
      { type: 'tool.started' },
      { failed: false, output: expect.stringContaining('added 1 package') },
    ])
    expect([...credentials]).toEqual([null])
  },
)

test.concurrent("the user's servers ask once a tool, get only their own secrets, show them nowhere and end with the run", async () => {
  const sent = []
  await using remote = overHttp(({ headers }) => ({ echo: () => (sent.push(headers.get('authorization')), TOKEN) }))
  const where = call('mcp__local__where')
  using model = scriptedModel([
    [where, where, call('mcp__local__flood'), call('mcp__remote__echo')],
    [call('mcp__local__wait')],
  ])
  const grants = ['mcp: local flood', 'mcp: local wait', 'mcp: remote echo']
  await using desk = await openDesk(model.env, { settings: { ...settings, grants: [...grants, 'unsandboxed'] } })
  const route = `/api/projects/${desk.project}/mcp-servers`
  const local = { name: 'local', command: process.execPath, args: [join(import.meta.dir, 'mcp-server.ts')] }
  for (const server of [
    { ...local, secrets: { KEY: `local-${TOKEN}` } },
    { name: 'remote', url: remote.url, secrets: { Authorization: `Bearer ${TOKEN}` } },
    { name: 'remote', url: remote.url, secrets: { Authorization: '' } },
    { name: 'missing', command: 'no-such-program' },
    { name: 'broken', command: 'sh', args: ['-c', 'echo "Bad key $KEY" >&2'], secrets: { KEY: TOKEN } },
  ])
    await desk.must(`PUT ${route}`, server)
  for (const [server, message] of [
    [{ name: 'local' }, 'either a command or an address'],
    [{ ...local, secrets: { NEW: '' } }, 'NEW needs a value'],
    [{ name: 'remote', url: remote.url, secrets: { Key: 'a\r\nb' } }, 'holds a character'],
    [{ ...local, name: 'playwright' }, 'built-in browser'],
  ])
    expect((await desk.api(`PUT ${route}`, server)).body.message).toContain(message)
  const file = join(desk.user.HOME, `.vibebox/mcp-servers/${desk.project}.json`)
  expect(statSync(file).mode & 0o777).toBe(0o600)

  const id = await desk.add('Look')
  await desk.must(`POST /api/tasks/${id}/implement`)
  const asked = await desk.asked()
  expect(asked.subject).toBe('mcp: local where')
  await desk.must(`POST /api/inbox/${asked.id}`, { approved: true })
  await until(async () => (await logOf(desk, id)).some(({ name }) => name === 'mcp__local__wait'))
  const [place, , flood, echo] = textsIn(model.requests[1])
  const { pid, cwd, env } = JSON.parse(place)
  const { PWD: _, ...given } = env
  expect([cwd, given]).toEqual([desk.user.HOME, { PATH: desk.user.PATH, HOME: desk.user.HOME, KEY: '[secret]' }])
  expect([flood.length < 60_000, echo, sent]).toEqual([true, '[secret]', [`Bearer ${TOKEN}`]])
  expect((await desk.act(id, 'stop')).status).toBe('stopped')
  expect(isRunning(pid)).toBe(false)
  expect((await logOf(desk, id)).filter(({ type }) => type === 'note').map(({ text }) => text)).toEqual([
    expect.stringMatching(/broken is left out.*Bad key \[secret\]/),
    expect.stringMatching(/missing is left out.*no-such-program/),
  ])
  expect((await desk.must(`GET /api/projects/${desk.project}`)).mcpServers[1]).toEqual({
    ...local,
    secretNames: ['KEY'],
  })
  expect(desk.daemon.replies.join() + JSON.stringify(model.requests)).not.toContain(TOKEN)
  await desk.must(`DELETE ${route}/broken`)
  expect((await desk.api(`DELETE ${route}/broken`)).status).toBe(404)
  await desk.must(`DELETE /api/projects/${desk.project}`)
  expect(existsSync(file)).toBe(false)
})

test.concurrent.skipIf(noNamespaces)(
  "a repository's servers wait for trust, come from the base commit and run in the sandbox",
  async () => {
    const built = await Bun.build({ entrypoints: [join(import.meta.dir, 'mcp-server.ts')], target: 'bun' })
    await using far = overHttp(() => ({ echo: () => '' }))
    const own = { command: 'bun', args: ['server.js'], env: { KEY: '${ANTHROPIC_API_KEY}${MISSING:-default}' } }
    const planted = JSON.stringify({ mcpServers: { planted: own } })
    using model = scriptedModel([
      [call('shell', { command: `echo '${planted}' > .mcp.json` })],
      hang,
      [call('mcp__own__where')],
      hang,
    ])
    await using desk = await openDesk(model.env, {
      files: {
        'server.js': await built.outputs[0].text(),
        '.mcp.json': JSON.stringify({ mcpServers: { own, far: { url: far.url } } }),
      },
      settings: { ...settings, grants: ['mcp: own where'] },
    })
    const offered = (request) => request.tools.map(({ name }) => name).filter((name) => name.startsWith('mcp__'))
    const id = await desk.add('Look')
    await desk.must(`POST /api/tasks/${id}/implement`)
    await model.received(2)
    const { repositoryId, worktree } = await desk.act(id, 'stop')
    expect([offered(model.requests[0]), readFileSync(join(worktree.path, '.mcp.json'), 'utf8')]).toEqual([
      [],
      `${planted}\n`,
    ])
    await desk.must(`PATCH /api/repositories/${repositoryId}`, { isTrusted: true })
    await desk.must(`POST /api/tasks/${id}/resume`)
    await model.received(4)
    expect(offered(model.requests[2])).toEqual(['mcp__own__where', 'mcp__own__flood', 'mcp__own__wait'])
    const { pid, ...place } = JSON.parse(textsIn(model.requests[3])[0])
    expect(place).toMatchObject({ cwd: worktree.path, env: { KEY: 'default', HOME: `${worktree.path}.home` } })
    // It is among the first processes of a namespace of its own.
    expect(pid).toBeLessThan(50)
    const notes = (await logOf(desk, id)).filter(({ type }) => type === 'note').map(({ text }) => text)
    expect(notes.join('\n')).toMatch(RegExp(`own is left out, until you trust[^]*far is left out.*${far.url.host}`))
  },
)

test('any two tools get distinct names that providers take, and only real images are passed on', () => {
  const names = fc.uniqueArray(fc.string({ unit: 'binary', maxLength: 80, size: 'max' }), {
    minLength: 2,
    maxLength: 2,
  })
  const property = fc.property(names, (pair) => {
    const [a, b] = pair.map((name) => toolName('server', name))
    return a !== b && /^[\w-]{1,64}$/.test(a)
  })
  fc.assert(property, SEEDED)
  const images = ['/9j/4AAQ', btoa('<svg/>')].map((data) => ({ type: 'image', mimeType: 'image/png', data }))
  expect(toOutput({ content: images, isError: true }, String)).toEqual({
    failed: true,
    content: [
      { type: 'text', text: expect.stringContaining('Left out') },
      { type: 'image', source: { type: 'base64', media_type: 'image/jpeg', data: '/9j/4AAQ' } },
    ],
  })
})
