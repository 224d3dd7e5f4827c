import { expect, test } from 'bun:test'
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { descendants, isAlive } from '../../src/system/process-tree.ts'
import { vibebox } from '../support/cli.ts'
import { clientOf, until } from '../support/daemon.ts'
import { scratch } from '../support/scratch.ts'
import { INSTALL_DIR } from '../../src/system/settings.ts'
import { launchBrowser, openTab } from '../web/browser.ts'

/** The demo must use none of this user's settings. */
const visitor = (PATH = process.env.PATH) => ({
  PATH,
  HOME: scratch(),
  TMPDIR: scratch(),
  VIBEBOX_MODEL: 'openai/not-for-the-demo',
  VIBEBOX_DATABASE_URL: 'not for the demo',
})
const leftBy = ({ HOME, TMPDIR }) => [...readdirSync(HOME), ...readdirSync(TMPDIR)]

function pathWithoutSandbox() {
  const bin = scratch()
  for (const name of 'sh bash env node npm git cat rm sleep readlink uname cmp'.split(' '))
    symlinkSync(Bun.which(name), join(bin, name))
  return bin
}

test.concurrent('it plays both stories by itself, even with no sandbox, and leaves nothing', async () => {
  const user = visitor(pathWithoutSandbox())
  const { code, stderr, json } = await vibebox(['demo', '--play', '--json'], user)
  const commit = expect.stringMatching(/^[\da-f]{40}$/)
  expect([code, json]).toEqual([0, { status: 'done', merged: commit, recovered: commit }])
  expect(stderr).toMatch(/replies are recordings[^]*has recovered[^]*Tea: \$3.50/)
  if (process.platform === 'linux') expect(stderr).toContain('There is no sandbox')
  expect(stderr).not.toContain('{{')
  expect(leftBy(user)).toEqual([])
})

test.concurrent('every screen says what it is, the guide leads back from anything unrecorded, and a kill leaves nothing', async () => {
  const user = visitor()
  const child = Bun.spawn([join(INSTALL_DIR, 'bin/vibebox'), 'demo', '--json'], { env: user, stderr: 'ignore' })
  using _ = { [Symbol.dispose]: () => child.kill() }
  const { url, link, home } = JSON.parse(Buffer.from((await child.stdout.getReader().read()).value).toString())
  const { api } = clientOf(JSON.parse(readFileSync(join(home, 'daemon.json'), 'utf8')))
  const get = async (path) => (await api(`GET /api/${path}`)).body
  const { desk, crew } = await get('demo')

  const other = (await api(`POST /api/projects/${desk.projectId}/tasks`, { title: 'Sell cake' })).body.id
  await api(`POST /api/tasks/${other}/investigate`, {})
  const say = async (text) => {
    const { id } = (await api(`POST /api/projects/${crew.projectId}/chat`, { text })).body
    return until(async () => (await get(`chat/${id}`)).reply)
  }
  const chat = (async () => [await say('Do not fix it'), await say('How is the shop doing?')])()
  for (const [route, body] of [
    ['POST /api/builds', { request: 'A diary' }],
    ['POST /api/projects', { folder: user.HOME }],
    [`PATCH /api/tasks/${other}`, { engine: 'claude-code' }],
  ])
    expect(await api(route, body)).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining('connect a model') },
    })

  await using browser = await launchBrowser()
  await using tab = await openTab(browser)
  const { page, press, see } = tab
  await page.goto(url)
  await see('replies are recordings')
  await page.goto(link)
  await see('This task guesses at a cause')
  await press('Investigate')
  await see('The guess was wrong')
  await tab.inspect('demo')

  const { spec } = await get(`tasks/${desk.taskId}`)
  const text = spec.text.replaceAll('10% off', 'a tenth off')
  await api(`PUT /api/tasks/${desk.taskId}/spec`, { text })
  await api(`POST /api/tasks/${desk.taskId}/approve`, { hash: (await get(`tasks/${desk.taskId}`)).spec.hash })
  for (const id of [desk.taskId, other])
    expect(await until(() => get(`tasks/${id}`).then(({ status, note }) => status === 'failed' && note))).toMatch(
      /no recording.*connect a model/,
    )
  expect((await get('stats')).total.costUsd).toBe(0)
  await see('You changed the spec')
  await press('Start again')
  await see('This task guesses at a cause')
  await page.waitForURL(/tasks/)
  await page.goto(`${url}/mini`)
  await see('replies are recordings')
  expect(await chat).toEqual([expect.stringContaining('no recording'), expect.stringMatching(/is up[^]*by code/)])

  await api('POST /api/demo/outage')
  await api('PATCH /api/desk', { isPaused: true })
  await api('POST /api/demo/restart', { story: 'crew' })
  const fresh = await get('demo')
  expect([fresh.crew.state, (await fetch(fresh.shopUrl)).status]).toEqual(['break', 200])
  const pidFile = join(dirname(home), 'production', new URL(fresh.shopUrl).port, 'pid')
  const processes = [...descendants(child.pid), Number(readFileSync(pidFile, 'utf8'))]
  child.kill('SIGKILL')
  await until(() => !existsSync(dirname(home)) && !processes.some(isAlive))
  expect(leftBy(user)).toEqual([])
})
