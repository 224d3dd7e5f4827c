import { expect, test } from 'bun:test'
import { newUser } from '../support/cli.ts'
import { startDaemon } from '../support/daemon.ts'
import { codeIn, PASSWORD, userAt } from '../support/hosted.ts'
import { freePort } from '../support/port.ts'
import { repository, SUMS } from '../support/repository.ts'
import { launchBrowser, openTab } from '../web/browser.ts'

test('an owner makes the first account and invites someone, who meets no set-up and can be put out', async () => {
  const port = freePort()
  const url = `http://127.0.0.1:${port}`
  await using daemon = await startDaemon(newUser(), ['--port', `${port}`, '--url', url])
  const machine = userAt(url, daemon.token)
  await using browser = await launchBrowser()
  await using tab = await openTab(browser)
  const { page, press, see, inspect } = tab
  const fill = async (fields) => {
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text)
  }
  const choose = async (item) => (await press('Account of'), press(item, 'menuitem'))
  const stored = () => page.evaluate(() => localStorage.getItem('vibebox.token'))

  await page.goto((await machine.must('POST /api/owner-links')).url)
  await fill({ 'Your name': 'Owner', 'Email address': 'owner@example.com', Password: PASSWORD })
  await press('Make my account')
  await see('Go to Desk')
  const owner = userAt(url, await stored())
  expect(owner.token).not.toBe(daemon.token)

  await owner.must('POST /api/projects', { folder: repository(SUMS), name: 'Shop' })
  await choose('Users')
  await press('Invite someone')
  await page.getByLabel('Project').selectOption('Shop')
  await press('Make the link')
  const invitation = await page.getByLabel('Invitation link').inputValue()
  await press('Close')
  await see('To Shop as a member')

  // The invitation is opened where the owner is still signed in.
  await page.goto(invitation)
  await press('Use another account')
  await fill({ 'Your name': 'Member', 'Email address': 'member@example.com', Password: PASSWORD })
  expect((await owner.api('GET /api/me')).status).toBe(401)
  await inspect('invitation')
  await press('Make my account')
  await page.waitForURL(/desk\/projects/)
  await see('Ask whoever runs this VibeBox')
  await choose('Settings')
  await see('Appearance')
  expect(await page.getByRole('heading', { name: /AI model|This computer|Close the workshop/ }).count()).toBe(0)

  await choose('My account')
  await press('New token')
  await fill({ Name: 'Nightly script' })
  await press('Make it')
  const script = userAt(url, await page.getByLabel('API token', { exact: true }).inputValue())
  const { id, email } = await script.must('GET /api/me')
  expect(email).toBe('member@example.com')
  await press('Close')
  await inspect('account')

  // Another's sign-in link does not change accounts unasked.
  const session = await stored()
  await page.goto(`${url}/account#code=${codeIn((await machine.must('POST /api/me/pairings')).url)}`)
  await press('Stay as I am', 'link')
  await see('connect one')
  expect(await stored()).toBe(session)

  await machine.must(`PATCH /api/users/${id}`, { isDisabled: true })
  await see('Your session has ended.')
  await fill({ 'Email address': email, Password: PASSWORD })
  await press('Sign in')
  await see('This account is disabled')
  await fill({ 'Email address': 'owner@example.com' })
  await press('Sign in')
  await page.getByRole('button', { name: 'Account of Owner' }).waitFor()
})
