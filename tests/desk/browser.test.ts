import { expect, test } from 'bun:test'
import { existsSync, readdirSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { DevServers } from '../../src/desk/browser/dev-servers.ts'
import { sandbox } from '../agent/rig.ts'
import { noNamespaces, withoutNamespaces } from '../support/confined.ts'
import { startDaemon, until } from '../support/daemon.ts'
import { openDesk } from '../support/desk.ts'
import { git } from '../support/repository.ts'
import { scratch } from '../support/scratch.ts'
import { call, hang, resultsIn, scriptedModel } from '../support/scripted-model.ts'
import { isRunning } from '../system/watch.ts'

/** Like Vite it ignores PORT, listens on `localhost` and has a WebSocket. An API answers on PORT before it does. */
const SERVER = `
if (process.env.PORT) Bun.serve({ port: process.env.PORT, hostname: '127.0.0.1', fetch: () => Response.json({}) })
const { port } = Bun.serve({
  port: Number(process.argv[2] ?? 5173),
  hostname: 'localhost',
  fetch: (request, server) => server.upgrade(request) ? undefined : new Response(Bun.file('index.html')),
  websocket: { message: (socket, text) => socket.send(text + ' again') },
})
console.log('Ready on', port)`
const PAGE = `<title>Counter</title><button onclick="this.textContent = 'Clicked ' + 6 * 7">Count</button>`
const FILES = { 'server.js': SERVER, 'index.html': PAGE }

const textAt = (url) => fetch(url).then((reply) => reply.text(), String)
const resultOf = (request) => JSON.stringify(resultsIn(request).map(({ content }) => content))
const browser = (name, input = {}) => call(`mcp__playwright__browser_${name}`, input)
const siteIn = (root, devCommand) => ({
  worktree: { path: root },
  repository: { packageFolder: '', devCommand },
  workspace: { root, sandbox, settings: { home: scratch(), env: {} } },
})
async function started(servers, root, devCommand = 'bun server.js') {
  const server = await servers.of(root)
  await server.start(siteIn(root, devCommand))
  await server.settled()
  return server
}
const withServers = (idleMs?) => {
  const servers = new DevServers(idleMs)
  return Object.assign(servers, { [Symbol.asyncDispose]: () => servers.stopAll() })
}

test.concurrent.skipIf(noNamespaces)(
  'a model mends the dev server and uses the page in a browser that reaches nothing else',
  async () => {
    let visits = 0
    await using other = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response(String(++visits)) })
    const urlIn = (request) =>
      /http:\/\/127\.0\.0\.1:\d+\//.exec(JSON.stringify([request.system, request.messages[0]]))[0]
    using model = scriptedModel([
      (request) => [browser('navigate', { url: urlIn(request) })],
      (request) => [
        call('write', { path: 'server.js', content: SERVER }),
        browser('navigate', { url: urlIn(request) }),
      ],
      (request) => [
        browser('click', { target: /Count\\" \[ref=(\w+)/.exec(resultOf(request))[1] }),
        browser('snapshot'),
        browser('take_screenshot', { scale: 'css' }),
        browser('evaluate', {
          function: `() => fetch('${other.url}', { mode: 'no-cors' }).then(() => 'reached', () => 'blocked')`,
        }),
        call('shell', { command: `curl -s ${urlIn(request)}` }),
      ],
      hang,
    ])
    await using desk = await openDesk(model.env, {
      files: { 'index.html': PAGE },
      settings: { mode: 'vibe', level: 'free' },
      repositorySettings: { devCommand: 'PORT= bun server.js' },
    })
    const id = await desk.add('Count')
    const route = `/api/tasks/${id}/preview`
    expect([(await desk.must(`GET ${route}`)).status, (await desk.api(`POST ${route}`)).body.message]).toEqual([
      'none',
      expect.stringContaining('no worktree'),
    ])
    await desk.must(`POST /api/tasks/${id}/implement`)
    await Promise.race([model.received(4), desk.rested(id).then(({ note }) => Promise.reject(new Error(note)))])
    expect(resultOf(model.requests[1])).toMatch(/dev server is not up.*not found.*server\.js.*exit code 1/i)
    const [, snapshot, screenshot, outside, curl] = resultsIn(model.requests[3]).map(({ content }) =>
      JSON.stringify(content),
    )
    expect([snapshot, screenshot, outside, curl, visits]).toEqual([
      expect.stringContaining('Clicked 42'),
      expect.stringContaining('"media_type":"image/png"'),
      expect.stringContaining('blocked'),
      expect.stringContaining('<title>Counter'),
      0,
    ])
    const { worktree, runs } = await desk.task(id)
    expect(git(worktree.path, 'status', '--porcelain', '--ignored')).toBe('?? server.js')
    expect(JSON.stringify(await desk.must(`GET /api/runs/${runs[0].id}/log`))).toMatch(/"note".*ended with exit code 1/)
    const shown = await desk.api(`GET ${route}`)
    expect(shown.body).toMatchObject({ status: 'up', url: urlIn(model.requests[0]) })
    expect(shown.headers.get('content-security-policy')).toMatch(/frame-src [^;]*http:\/\/127.0.0.1:\*/)

    const inWorktree = () => readdirSync('/proc').filter((pid) => /^\d/.test(pid) && worksIn(pid, worktree.path))
    expect(inWorktree()).not.toEqual([])
    await desk.must(`POST /api/tasks/${id}/stop`)
    expect([inWorktree(), (await desk.must(`GET ${route}`)).status]).toEqual([[], 'stopped'])
    await desk.must(`POST ${route}`)
    await until(async () => (await desk.must(`GET ${route}`)).status === 'up')
    await desk.daemon.end('SIGKILL')
    await until(() => inWorktree().length === 0)
    desk.daemon = await startDaemon(desk.user, undefined, { prefix: [...withoutNamespaces(), '--die-with-parent'] })
    expect((await desk.api(`POST ${route}`)).body.message).toMatch(/no sandbox.*"unsandboxed"/)
  },
)

function worksIn(pid, folder) {
  try {
    return readlinkSync(`/proc/${pid}/cwd`) === folder
  } catch {
    return false
  }
}

test.concurrent.skipIf(noNamespaces)(
  'servers that want one port each get their own, with WebSockets, and end when idle',
  async () => {
    await using servers = withServers()
    const roots = ['a', 'b'].map((name) => scratch({ ...FILES, 'index.html': name }))
    const [a, b] = await Promise.all(roots.map((root) => started(servers, root)))
    await until(async () => (await textAt(a.url)) + (await textAt(b.url)) === 'ab')
    expect(new Set(await Promise.all(Array.from({ length: 50 }, () => textAt(a.url))))).toEqual(new Set(['a']))
    expect((await started(servers, roots[0])).preview).toEqual({ status: 'up', url: a.url, output: 'Ready on 5173' })
    const socket = new WebSocket(b.url.replace('http', 'ws'))
    socket.onopen = () => socket.send('hello')
    expect((await new Promise((resolve) => (socket.onmessage = resolve))).data).toBe('hello again')

    await using impatient = withServers(50)
    const root = scratch(FILES)
    const idle = await impatient.of(root)
    {
      using _held = idle.hold()
      expect((await started(impatient, root, 'seq 1000000; bun server.js')).preview.output.length).toBeLessThan(30_000)
      expect(idle.preview.status).toBe('up')
    }
    await until(() => idle.preview.status === 'stopped')
  },
)

test.concurrent("the user's own server is used for its folder alone, and is never ended", async () => {
  await using servers = withServers()
  const [root, other] = [scratch(FILES), scratch(FILES)]
  await using own = Bun.spawn([process.execPath, 'server.js', '0'], { cwd: root, env: {} })
  await own.stdout.getReader().read()
  const server = await started(servers, root, 'touch started')
  expect([await textAt(server.url), existsSync(join(root, 'started'))]).toEqual([PAGE, false])
  expect((await started(servers, other, '')).preview.status).toBe('stopped')
  await servers.stop(root)
  expect(isRunning(own.pid)).toBe(true)
  await started(servers, root)
  own.kill()
  await own.exited
  expect(server.preview.status).toBe('stopped')
})
