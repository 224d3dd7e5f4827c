import { expect, test } from 'bun:test'
import { newUser, vibebox } from '../support/cli.ts'
import { openHosted } from '../support/hosted.ts'
import { launchBrowser, openTab } from '../web/browser.ts'

test('a viewer is offered no work until an owner promotes them, which the audit log shows', async () => {
  await using host = await openHosted()
  await using browser = await launchBrowser()
  await using tab = await openTab(browser)
  const { page, press, see, inspect } = tab
  const { id } = await host.operator.must('POST /api/projects', { name: 'Shop' })
  const [user, other] = await Promise.all([host.invite('Viewer', id, 'viewer'), host.invite('Member', id)])
  await other.must(`POST /api/projects/${id}/tasks`, { title: 'Mend the basket' })
  const button = (name) => page.getByRole('button', { name })

  await page.goto(await user.link(`/desk/projects/${id}`))
  await see('You are viewing this project.')
  await see('Mend the basket')
  expect(await button(/New task|Menu of/).count()).toBe(0)
  await press('More of this project')
  await press('People', 'menuitem')
  await see('member@example.com')
  expect(await button(/Invite|Remove/).count()).toBe(0)

  await host.operator.must(`PATCH /api/projects/${id}/members/${user.id}`, { role: 'owner' })
  await page.getByLabel('Role of Member').selectOption('viewer')
  await press('Change the role')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  expect(await page.getByText('You are viewing').count()).toBe(0)
  await inspect('people')
  await press('Board', 'link')
  await button('New task').waitFor()
  await press('More of this project')
  await press('Audit log', 'menuitem')
  await see('Member (member to viewer)')
  await inspect('audit')

  // Someone whom the operator has allowed nothing hears so before they order work.
  const limits = { costUsd: 0, tokens: null, runHours: null, workspaceHours: 0 }
  await host.operator.must(`PUT /api/usage/users/${user.id}/limits`, { limits })
  await page.reload()
  await see('Agents cannot work for you yet.')
  await press('your limits', 'link')
  await see('Not allowed yet')

  // A proxy answers while the daemon is away, and not in JSON.
  await page.route('**/api/usage/csv*', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }))
  await press('Export as CSV')
  await see('VibeBox is not answering.')

  const { token } = await other.must('POST /api/me/tokens', { name: 'Laptop' })
  const laptop = newUser({ VIBEBOX_SERVER: host.url, VIBEBOX_TOKEN: token })
  expect((await vibebox(['audit', 'shop'], laptop)).stdout).toContain('Member (member to viewer)')
  expect((await vibebox(['status'], laptop)).stdout).toContain('knows you as member@example.com')
})
