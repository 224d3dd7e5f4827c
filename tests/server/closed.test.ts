import { afterAll, expect, test } from 'bun:test'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { ROUTES } from '../../src/contracts/api.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { addressFile, standIn, startDaemon, until } from '../support/daemon.ts'

const user = newUser()
const daemon = await startDaemon(user)
afterAll(() => daemon.end())

const { port } = new URL(daemon.url)
const bearer = { authorization: `Bearer ${daemon.token}` }
const statusOf = async (route, headers = {}) => {
  const [method, path] = route.split(' ')
  return (await fetch(daemon.url + path, { method, headers })).status
}
const signIn = (url, link) =>
  fetch(`${url}/sign-in`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code: link.split('#code=')[1] }),
  })

test('every API route wants the token, and takes it from nowhere but its header', async () => {
  const routes = [...Object.keys(ROUTES), 'GET /api/openapi.json', 'GET /api/events', 'GET /api/none', 'PUT /api/none']
  for (const route of routes.filter((each) => each.includes(' /api/')))
    for (const headers of [{}, { authorization: 'Bearer wrong' }, { cookie: `token=${daemon.token}` }])
      expect([route, await statusOf(route, headers)]).toEqual([route, 401])
  expect(await statusOf(`GET /api/projects?token=${daemon.token}`)).toBe(401)
  expect(await statusOf('GET /%61pi/projects')).toBe(401)
  expect(await statusOf('GET /healthz')).toBe(200)
  expect((await daemon.api('GET /api/projects')).body).toEqual([])
  expect((await daemon.api('GET /api/none')).status).toBe(404)
  expect([daemon.url, statSync(addressFile(user)).mode & 0o777]).toEqual([`http://127.0.0.1:${port}`, 0o600])
})

test('a foreign Origin or Host is refused even with the token, on HTTP and on the socket', async () => {
  const foreign = [
    { origin: 'https://elsewhere.example' },
    { origin: 'null' },
    { origin: `http://127.0.0.1:${Number(port) + 1}` },
    { host: `elsewhere.example:${port}` },
    { host: `localhost.elsewhere.example:${port}`, origin: `http://localhost.elsewhere.example:${port}` },
  ]
  const refusalOf = (...args) => daemon.listen('', ...args).catch(({ message }) => message)
  for (const headers of foreign) {
    for (const route of ['GET /api/projects', 'GET /', 'POST /sign-in'])
      expect(await statusOf(route, { ...bearer, ...headers })).toBe(403)
    expect(await refusalOf({ ...bearer, ...headers })).toContain('403')
  }
  expect(await refusalOf({})).toContain('401')
  expect(await refusalOf({ origin: daemon.url }, ['vibebox', 'token.wrong'])).toContain('401')
  await using _asPage = await daemon.listen('', { origin: daemon.url }, ['vibebox', `token.${daemon.token}`])
})

test('OpenAPI lists every route, and bad input gets a message that names the cause', async () => {
  const { paths } = (await daemon.api('GET /api/openapi.json')).body
  for (const [method, path] of Object.keys(ROUTES).map((route) => route.split(' ')))
    expect(paths[path.replace(/:(\w+)/g, '{$1}')][method.toLowerCase()].summary).toBeString()
  expect(paths['/api/builds'].post.requestBody.content['application/json'].schema.required).toEqual(['request'])

  const file = { name: 'list.bin', base64: btoa('\0\0') }
  const refusals = [
    ['POST /api/builds', {}, 400, 'request'],
    ['POST /api/projects/none/tasks', { title: ' ' }, 400, 'title cannot be empty.'],
    [
      'PATCH /api/desk',
      { runsAtOnce: 17, logDays: 0 },
      400,
      'runsAtOnce can be at most 16. logDays must be at least 1.',
    ],
    ['POST /api/builds', { request: ' ' }, 400, 'empty'],
    ['POST /api/builds', { request: 'a'.repeat(10_001) }, 400, '10,000'],
    ['POST /api/builds', { request: 'A list', attachments: [file] }, 400, 'list.bin'],
    ['POST /api/apps/none/changes', { request: 'Add a date' }, 404, 'no longer on your shelf'],
    ['POST /api/builds/none/resume', {}, 404, 'no record'],
    ['POST /api/builds/none/stop', {}, 409, 'nothing to stop'],
  ]
  for (const [route, body, status, words] of refusals)
    expect(await daemon.api(route, body)).toMatchObject({ status, body: { message: expect.stringContaining(words) } })
  expect((await daemon.api('GET /api/builds')).body).toEqual([])
})

test('the page has a strict policy, and its first scripts stay under 170 KB gzipped', async () => {
  const { body: html, headers } = await daemon.api('GET /apps/any')
  expect(headers.get('content-security-policy')).toMatch(/default-src 'none'; script-src 'self';/)
  expect(headers.get('content-security-policy')).not.toContain('unsafe')
  const scripts = await Promise.all(html.match(/\/assets\/[^"]+\.js/g).map((path) => daemon.api(`GET ${path}`)))
  expect(scripts.reduce((sum, { body }) => sum + Bun.gzipSync(body).length, 0)).toBeWithin(50_000, 170_000)
  expect((await daemon.api('GET /assets/..%2F..%2Fpackage.json')).status).toBe(404)
})

test('"vibebox" starts one daemon, and hands the browser a code that works once', async () => {
  const browser = standIn('xdg-open')
  const env = newUser({ PATH: browser.path, DISPLAY: ':none' })
  try {
    const [first, second] = await Promise.all([vibebox(['--json'], env), vibebox(['--json'], env)])
    const { url, token } = JSON.parse(readFileSync(addressFile(env), 'utf8'))
    expect([first.json.url, second.json.url]).toEqual([url, url])
    await until(() => browser.calls().length === 2)
    expect(browser.calls().toSorted()).toEqual([first.json.link, second.json.link].toSorted())
    expect(await (await signIn(url, first.json.link)).json()).toEqual({ token })
    expect((await signIn(url, first.json.link)).status).toBe(404)
    expect(first.stdout + first.stderr + readFileSync(join(env.HOME, '.vibebox/daemon.log'))).not.toContain(token)
    expect(await vibebox(['serve'], env)).toMatchObject({ code: 2, stderr: expect.stringContaining('already running') })
  } finally {
    expect((await vibebox(['stop'], env)).stdout).toContain('has stopped')
  }
  expect(existsSync(addressFile(env))).toBe(false)
})

test('a restart keeps the address and the token, unless something else has taken the port', async () => {
  const env = newUser()
  const first = await startDaemon(env)
  expect(await first.end()).toMatchObject({ code: 0, stderr: '' })
  const second = await startDaemon(env, [])
  await second.end('SIGKILL')
  expect([second.url, second.token]).toEqual([first.url, first.token])

  let requests = 0
  const taken = new URL(first.url).port
  using _other = Bun.serve({ hostname: '127.0.0.1', port: taken, fetch: () => (requests++, new Response()) })
  expect((await vibebox(['stop'], env)).stdout).toContain('was not running')
  expect((await vibebox(['serve', '--port', taken], env)).stderr).toContain(`Port ${taken} is taken`)
  await using third = await startDaemon(env, [])
  expect([third.url === first.url, third.token === first.token, requests]).toEqual([false, false, 0])
})
