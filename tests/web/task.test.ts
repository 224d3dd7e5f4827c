import { afterAll, expect, test } from 'bun:test'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { splitByChange } from '../../web/src/desk/task/diff-rows.ts'
import { noNamespaces } from '../support/confined.ts'
import { until } from '../support/daemon.ts'
import { openDesk } from '../support/desk.ts'
import { finish, FIXED, fixing, investigation } from '../support/desk-turns.ts'
import { git } from '../support/repository.ts'
import { call, hang, say, scriptedModel } from '../support/scripted-model.ts'
import { launchBrowser, openTab } from './browser.ts'

const MARKUP = '<img src=x onerror=alert(1)>'
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

const browser = await launchBrowser()
afterAll(() => browser.close())

const sandboxed = test.skipIf(noNamespaces)
const lastWords = (model) => JSON.stringify(model.requests.at(-1).messages.at(-1))

/** Only the first `go` loads the page. Later ones take its own router, which costs far less. */
async function signedIn(desk) {
  const tab = await openTab(browser)
  const { page } = tab
  const { url } = await desk.must('POST /api/sign-in-links', {})
  const go = (path) =>
    page.url() === 'about:blank'
      ? page.goto(url.replace('/#', `${path}#`))
      : page.evaluate((to) => history.pushState(null, '', to), path)
  return { ...tab, go, box: (name) => page.getByLabel(name) }
}

sandboxed('a spec task goes from its creation to the merge', async () => {
  const commented = FIXED['src/sum.js'].replace(', 0)', ', 0) // Adds them all.')
  using model = scriptedModel([
    ...investigation(),
    ...fixing(),
    [say(MARKUP), call('shell', { command: 'git push origin HEAD' })],
    [call('write', { path: 'NOTES.md', content: 'Not asked for.\n' })],
    [finish()],
    [call('write', { path: 'src/sum.js', content: commented })],
    [finish()],
  ])
  await using desk = await openDesk(model.env, { repositorySettings: { checks: ['npm test'] } })
  await using tab = await signedIn(desk)
  const { page, press, see, inspect, go, box } = tab

  await go(`/desk/projects/${desk.project}`)
  await press('New task')
  await box('Title').fill('The sum is too small')
  await box('Description').evaluate((area, png) => {
    const clipboardData = new DataTransfer()
    const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0))
    clipboardData.items.add(new File([bytes], 'bug.png', { type: 'image/png' }))
    area.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  }, PNG)
  await press(/^Create$/)
  const { id } = await until(async () => (await desk.must(`GET /api/projects/${desk.project}/tasks`))[0])
  await press(/^#1 /, 'link')
  await page.getByAltText('bug.png').waitFor()
  await press('Investigate')
  await press('Read the spec')
  expect(model.requests[0].messages[0].content.map(({ type }) => type)).toContain('image')

  await press('Edit the spec')
  const edited = `${await box('The spec, in Markdown').inputValue()}- The README.`
  await box('The spec, in Markdown').fill(edited)
  await page.reload()
  expect(await box('The spec, in Markdown').inputValue()).toBe(edited)
  await press('Save the spec')
  await see('Version 2')
  await desk.must(`PUT /api/tasks/${id}/spec`, { text: `${edited}\n- Slipped in.` })
  await see('This is the earlier text')
  expect(await page.getByText(/Slipped in|Approve and start/).count()).toBe(0)
  await inspect('task-spec')
  await press('Read the new version')
  await see('Slipped in.')
  await press('Approve and start')

  const toast = page.getByRole('region', { name: 'An agent needs you' })
  await toast.getByText('git push origin HEAD').waitFor()
  await see(MARKUP)
  expect(await toast.evaluate((region) => region.contains(document.activeElement))).toBe(false)
  await inspect('task-log')
  await page.keyboard.press('F8')
  expect(await toast.evaluate((region) => region === document.activeElement)).toBe(true)
  await toast.getByLabel('any command that starts with git push').check()
  await press(/^Approve$/)
  await press('Review the changes')
  expect((await desk.must(`GET /api/projects/${desk.project}`)).grants).toEqual(['command: git push'])

  await see('2 of 2 met')
  await page.getByRole('option', { name: /NOTES.md.*Outside the spec/ }).waitFor()
  await press(/sum\.js/, 'option')
  await box('Comment on line 1').focus()
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
  await box('Your comment on line 2').fill('Say what this does.')
  await page.keyboard.press('Control+Enter')
  await see('1 comment not sent yet')
  await inspect('task-review')
  await press('Send 1 comment back')
  await model.received(8)
  expect(JSON.stringify(model.requests[7].messages.at(-1))).toMatch(/src\/sum.js:2.*reduce.*Say what this does/)
  await desk.rested(id)

  await press('Review the changes')
  await press('Merge into main')
  await see('Merged into main')
  expect(readFileSync(join(desk.folder, 'src/sum.js'), 'utf8')).toBe(commented)
  expect(git(desk.folder, 'log', '-1', '--format=%s')).toBe('The sum is too small')
})

sandboxed('requests are answered one at a time, on any screen, and go with their agent', async () => {
  const run = (command) => [call('shell', { command })]
  const choices = ['Red', 'Green', 'Blue'].map((label) => ({ label }))
  const question = [call('ask_user', { questions: [{ question: 'Which colours?', choices, isMultiple: true }] })]
  using model = scriptedModel([run('git push one'), run('git push two\u202e'), question, hang, run('git push three')])
  await using desk = await openDesk(model.env, { settings: { mode: 'vibe' } })
  await using tab = await signedIn(desk)
  const { page, press, see, inspect, go, box } = tab
  await desk.must('POST /api/setup/welcomed')
  await page.addInitScript(() => {
    document.hasFocus = () => false
    window.notified = []
    window.Notification = class {
      static permission = 'granted'
      constructor(title, { body }) {
        notified.push(`${title}: ${body}`)
      }
    }
  })
  await Promise.all([page.waitForResponse('**/api/activity'), go('/apps')])
  for (const title of ['First', 'Second']) await desk.act(await desk.add(title), 'implement')
  await see('1 of 2')
  await page.waitForFunction('notified.includes("An agent needs your answer: #2 Second")')

  // The moment that the next request takes its place, the same button is pressed again.
  await page.evaluate(() => {
    const watch = new MutationObserver(() => {
      if (!document.querySelector('[data-ask]').textContent.includes('push two')) return
      document.querySelector('[data-ask] [type=submit]').click()
      watch.disconnect()
    })
    watch.observe(document.body, { subtree: true, childList: true })
  })
  await press('Approve')
  await see('git push two‹U+202E›')
  await model.received(3)
  await press('Deny with a note')
  await box('What it should do instead').fill('Leave the pushing to me.')
  await press(/^Deny$/)
  await model.received(4)
  expect(lastWords(model)).toContain('Leave the pushing to me.')

  await press('Desk', 'link')
  await press(/^Inbox/, 'link')
  for (const colour of ['Red', 'Blue']) await box(colour).check()
  await box('In your own words').fill('teal')
  await inspect('inbox')
  await press('Answer')
  await model.received(5)
  expect(lastWords(model)).toContain('Red, Blue, teal')

  await go('/mini')
  await see('At work')
  await see('git push three')
  await inspect('mini')
  expect(await page.locator('a:not([target=_blank])').count()).toBe(0)
  await go('/desk/execution')
  await see('› shell git push two')
  await inspect('execution')
  await press('Answer #1 First')
  await page.getByRole('region', { name: 'An agent needs you' }).and(page.locator(':focus')).waitFor()
  await press('Stop #1 First')
  await page.locator('[data-ask]').waitFor({ state: 'detached' })
})

sandboxed('a long log and a large change show a part at a time, and a conflict leads on', async () => {
  const [ROUNDS, CALLS] = [4, 100]
  const reads = (round) =>
    Array.from({ length: CALLS }, (_, at) => call('read', { path: `no-${round * CALLS + at}.txt` }))
  const goOn = Promise.withResolvers()
  using model = scriptedModel([
    reads(0),
    () => goOn.promise.then(() => reads(1)),
    ...Array.from({ length: ROUNDS - 2 }, (_, round) => reads(round + 2)),
    ...fixing(),
    [finish({ evidence: [] })],
    hang,
  ])
  await using desk = await openDesk(model.env, { settings: { mode: 'vibe' } })
  await using tab = await signedIn(desk)
  const { page, press, see, go, box } = tab
  const id = await desk.add('Look everywhere')
  await desk.must(`POST /api/tasks/${id}/implement`)
  await model.received(2)
  const { path } = (await desk.task(id)).worktree
  mkdirSync(join(path, 'many'))
  for (let at = 0; at < 500; at++) writeFileSync(join(path, `many/${at}.txt`), 'The same.\n')
  writeFileSync(join(path, 'long.txt'), Array.from({ length: 9000 }, (_, at) => `line ${at + 1}\n`).join(''))

  await go(`/desk/tasks/${id}`)
  const log = page.getByRole('region', { name: 'Log' })
  const row = (number) => log.getByText(`no-${number}.txt`, { exact: true })
  await row(99).waitFor()
  await log.evaluate((pane) => (pane.scrollTop = 500))
  await see('To the end')
  const place = await row(30).boundingBox()
  goOn.resolve()
  await see('Load later')
  expect(await row(30).boundingBox()).toEqual(place)
  await desk.rested(id)
  await press('To the end')
  await see('The first number is dropped.')
  expect(await row(30).count()).toBe(0)
  for (const number of [250, 150, 50]) await press('Load earlier').then(() => row(number).waitFor())
  expect(await row(399).count()).toBe(0)

  await press('Review the changes')
  await box('Comment on line 1').first().press('End')
  await see('line 9000')
  expect(await page.locator('[data-line], [role=option]').count()).toBeLessThan(150)
  await box('Changed files').press('End')
  await see('assert.equal(sum([1, 2, 3]), 6)')

  writeFileSync(join(desk.folder, 'src/sum.js'), 'export const sum = () => 0\n')
  git(desk.folder, 'commit', '-am', 'Give up')
  await press('Merge into main')
  await page.getByRole('alert').getByText('src/sum.js').waitFor()
  await press('bring main in')
  await model.received(ROUNDS + 4)
  expect(lastWords(model)).toContain('src/sum.js')
})

sandboxed(
  'a spec is written by hand, its worktree previewed and the task deleted, and Make shares the inbox',
  async () => {
    const serve = `import { createServer } from 'node:http'
    const page = '<p>Served</p><script>try { top.localStorage } catch { document.write("Kept apart") }</script>'
    createServer((_, reply) => reply.setHeader('content-type', 'text/html').end(page)).listen(3000)`
    const repositorySettings = { devCommand: 'node serve.js' }
    await using desk = await openDesk({}, { repositorySettings })
    await using tab = await signedIn(desk)
    const { page, press, see, inspect, go, box } = tab
    const id = await desk.add('Serve a page')

    await go(`/desk/tasks/${id}/spec`)
    await press('Write one by hand')
    await press('Save the spec')
    await page
      .getByRole('alert')
      .getByText(/criteri/)
      .waitFor()
    await box('The spec, in Markdown').fill('## Acceptance criteria\n\n1. It serves.')
    await press('Discard my changes')
    await press('Undo')
    await press('Save the spec')
    await press('Approve only')
    await see('Start the work')

    await press('Preview', 'link')
    await press('Start the server')
    await see('Cannot find module')
    writeFileSync(join((await desk.task(id)).worktree.path, 'serve.js'), serve)
    await press('Start the server')
    await page.frameLocator('iframe').getByText('Kept apart').waitFor()
    await inspect('task-preview')
    await press('Stop the server')
    await see('The dev server is not running')

    for (const verb of ['Close', 'Delete']) {
      await press('More for this task')
      await press(verb, 'menuitem')
      await press(`${verb} the task`)
    }
    await page.waitForURL('**/desk/projects/*')
    await go(`/desk/tasks/${id}`)
    await see('There is no such task.')

    const build = await desk.daemon.order('A flight simulator with real weather')
    await press(/^Inbox/, 'link')
    await press('Answer', 'link')
    await page.waitForURL(`**/builds/${build}`)
  },
)

test('marking what changed in a line loses none of it, and splits no character', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '(', '😀', '😁') })
  fc.assert(
    fc.property(text, text, (line, twin) => {
      const parts = splitByChange(line, twin)
      return parts.join('') === line && parts.every((part) => part.isWellFormed())
    }),
    { seed: 1 },
  )
  expect(splitByChange('sum(net * rate)', 'sum(gross * rate)')).toEqual(['sum(', 'net', ' * rate)'])
})
