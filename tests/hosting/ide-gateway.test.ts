import { expect, test } from 'bun:test'
import { readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { merge } from '../../ide/src/browser/merge.ts'
import { prepareIde } from '../../scripts/test-ide.ts'
import { pageBelow } from '../../src/hosting/workspaces/previews/below-path.ts'
import { readSettings } from '../../src/system/settings.ts'
import { openCluster } from '../support/cluster.ts'
import { noNamespaces } from '../support/confined.ts'
import { until } from '../support/daemon.ts'
import { openDesk } from '../support/desk.ts'
import { signUp } from '../support/hosted.ts'
import { addShop } from '../support/ide.ts'
import { scratch } from '../support/scratch.ts'
import { scriptedModel } from '../support/scripted-model.ts'

const SEED = { seed: 7, numRuns: 200 }
const opened = (socket) => new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }))
const closed = (socket) => new Promise((resolve) => (socket.onclose = resolve))

test.concurrent.skipIf(noNamespaces)(
  "another node leads to a workspace and to a task's preview, each on a host of its own, while the session lasts",
  async () => {
    await prepareIde(readSettings(process.env))
    using model = scriptedModel([() => new Promise(() => {})])
    await using cluster = await openCluster({
      ...model.env,
      VIBEBOX_URL: 'https://box.example.com',
      VIBEBOX_PREVIEW_DOMAIN: 'previews.example.com',
    })
    const [a, b] = cluster.nodes
    const hosted = await signUp(a)
    const project = await addShop(hosted.operator)
    const at = `/api/projects/${project}/workspace`
    await hosted.operator.must(`POST ${at}/wake`)
    const member = await hosted.invite('Member', project)
    const { must, api } = member.at(b)
    /** As the proxy in front would ask. */
    const visit = (url, path = '', init = {}) =>
      fetch(`${b.url}/${path}`, { ...init, headers: { host: new URL(url).host } })

    const { frame, root } = await must(`POST ${at}/wake`)
    expect(root).toStartWith(a.user.HOME)
    expect((await api(`GET ${frame}`)).headers.get('content-security-policy')).toContain("frame-ancestors 'self'")
    expect((await api(`GET ${frame}bundle.css`)).body).toContain('#vibebox-preview')
    expect((await api(`GET ${frame}..%2Fbackend%2Fmain.js`)).status).toBe(404)
    const socket = new WebSocket(`${b.url.replace('http', 'ws')}${at}/socket`, ['vibebox', `token.${member.token}`])
    await opened(socket)
    const { files } = await must(`GET ${at}/previews`)
    expect(files).toMatch(/^https:\/\/[\w-]{61}\.previews\.example\.com\/$/)
    const readme = await visit(files, 'README.md')
    expect([await readme.text(), readme.headers.get('content-security-policy')]).toEqual([
      expect.stringContaining('The shop'),
      null,
    ])
    // Its host leads to nothing of the app's, and on the app's host it has no origin.
    expect(await (await visit(files, 'healthz')).text()).toContain('There is no page here')
    const onApp = `${b.url}/preview/${new URL(files).host.split('.')[0]}/README.md`
    const claims = { 'vibebox-preview': JSON.stringify({ hostsCode: new URL(files).host.split('.')[0] }) }
    expect((await fetch(onApp, { headers: claims })).headers.get('content-security-policy')).toStartWith('sandbox')
    expect((await fetch(onApp, { headers: { 'sec-fetch-site': 'same-origin' } })).status).toBe(404)

    const { id } = await must(`POST /api/projects/${project}/tasks`, { title: 'Look', mode: 'vibe' })
    await must(`POST /api/tasks/${id}/implement`)
    await model.received(1)
    const url = await until(async () => (await must(`GET /api/tasks/${id}/preview`)).url)
    const page = await visit(url)
    expect([await page.text(), page.headers.get('clear-site-data')]).toEqual([
      expect.stringContaining('src="/app.js"'),
      null,
    ])
    expect(await (await visit(url, 'api', { method: 'POST', body: 'echo' })).text()).toBe('echo')
    const live = new WebSocket(b.url.replace('http', 'ws'), { headers: { host: new URL(url).host } })
    await opened(live)

    // The operator's own was started before the project was fenced.
    await until(async () => (await hosted.operator.must(`GET ${at}`)).note?.includes('stricter sandbox'))

    const ends = [socket, live].map(closed)
    const [session] = await must('GET /api/me/sessions')
    await must(`DELETE /api/me/sessions/${session.id}`)
    expect(await Promise.all([files, url].map(async (each) => (await visit(each)).status))).toEqual([404, 404])
    await Promise.all(ends)
  },
)

test.concurrent.skipIf(noNamespaces)(
  'a build that fails says why, is tried once for all who ask, and leaves nothing',
  async () => {
    const asked = []
    using registry = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      fetch: ({ url }) => (asked.push(url), new Response('', { status: 404 })),
    })
    const cache = scratch()
    await using desk = await openDesk({ XDG_CACHE_HOME: cache, npm_config_registry: registry.url.href })
    const at = `/api/projects/${desk.project}/workspace`
    const both = await Promise.all([1, 2].map(() => desk.must(`POST ${at}/wake`)))
    expect(both).toMatchObject([{ status: 'building' }, { status: 'building' }])
    const { status, note } = await until(() =>
      desk.must(`GET ${at}`).then((state) => state.status !== 'building' && state),
    )
    expect([status, note]).toEqual(['failed', expect.stringMatching(/could not be downloaded.*404/)])
    expect(asked.length).toBe(new Set(asked).size)
    expect(readdirSync(join(cache, 'vibebox/unfinished'))).toEqual([])
  },
)

test.concurrent('with no sandbox the IDE is refused', async () => {
  const path = scratch()
  for (const name of ['sh', 'git', 'node', 'dirname', 'readlink', 'uname'])
    symlinkSync(Bun.which(name), join(path, name))
  await using desk = await openDesk({ PATH: path })
  const { status, body } = await desk.api(`POST /api/projects/${desk.project}/workspace/wake`)
  expect([status, body.message]).toEqual([409, expect.stringContaining('needs the sandbox')])
})

test('a merge loses no line that either side added, and is clean where they stay apart', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '', '}'), { maxLength: 12 })
  fc.assert(
    fc.property(lines, fc.nat(12), fc.nat(12), fc.nat(2), (base, here, there, removed) => {
      const { text } = merge(
        ...[base, base.toSpliced(here, removed, 'mine'), base.toSpliced(there, 1, 'theirs')].map((each) =>
          each.join('\n'),
        ),
      )
      expect(text.split('\n')).toEqual(expect.arrayContaining(['mine', 'theirs']))
    }),
    SEED,
  )
  const long = Array.from({ length: 4000 }, (_, index) => `line ${index}`)
  const [mine, theirs] = [long.with(1, 'mine'), long.with(3990, 'theirs')]
  expect(merge(long.join('\n'), mine.join('\n'), theirs.join('\n'))).toEqual({
    isClean: true,
    text: mine.with(3990, 'theirs').join('\n'),
  })
  expect(merge('a\nb\nc', 'a\n1\nc', 'a\n2\nc')).toEqual({
    isClean: false,
    text: 'a\n<<<<<<< yours\n1\n=======\n2\n>>>>>>> on disk\nc',
  })
})

test('below a path, only addresses from the root of the host change', () => {
  const address = fc.tuple(
    fc.constantFrom('/', '//', './', '', 'https://example.com/', '#'),
    fc.stringMatching(/^[a-z][\w$/.]{0,9}$/),
  )
  fc.assert(
    fc.property(address, ([start, rest]) => {
      const page = (to) => `<a href="${to}">/text</a><style>a { background: url('${to}') }</style>`
      const changed = pageBelow('/below/', `<!doctype html>${page(start + rest)}`)
      expect(changed).toStartWith('<!doctype html><script')
      expect(changed).toEndWith(page((start === '/' ? '/below/' : start) + rest))
    }),
    SEED,
  )
})
