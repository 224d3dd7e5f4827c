import { expect, test } from 'bun:test'
import { join } from 'node:path'
import { requestReview } from '../../src/crew/reviews.ts'
import { openStore } from '../../src/store/store.ts'
import { readSettings } from '../../src/system/settings.ts'
import { vibebox } from '../support/cli.ts'
import { until } from '../support/daemon.ts'
import { openHosted, PASSWORD } from '../support/hosted.ts'
import { pushService } from '../support/push.ts'
import { git, repository } from '../support/repository.ts'
import { scratch } from '../support/scratch.ts'
import { call, scriptedModel } from '../support/scripted-model.ts'
import { SERVICE, serviceHost } from '../support/service.ts'
import { lastingProfile, openTab } from '../web/browser.ts'

const SIZE = { width: 390, height: 844 }
const PHONE = { viewport: SIZE, isMobile: true, hasTouch: true, permissions: ['notifications'] }
const COMPOSER = 'Message to the orchestrator'

const tap = (page, name, role = 'button') => page.getByRole(role, { name }).first().tap()
const say = async (page, text) => (await page.getByLabel(COMPOSER).fill(text), tap(page, 'Send'))
const unsent = (page) => page.getByRole('list', { name: 'Not sent yet' })

/** The controls that a finger would miss. Links within a text are exempt. */
const tooSmall = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('button, a, textarea, select')]
      .filter((control) => control.checkVisibility() && getComputedStyle(control).display !== 'inline')
      .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
      .map((control) => control.outerHTML),
  )

test('on a phone: sign in, chat, go offline and back, be notified, and approve a deploy', async () => {
  using model = scriptedModel([
    'All is **well**: the shop is up, and nothing waits.',
    [call('propose_deploy', { action: 'deploy', environment: 'production', reason: 'You asked to ship the shop.' })],
    'The deploy is ready for your word.',
    ...Array(3).fill('Noted.'),
  ])
  using service = pushService()
  using host = serviceHost()
  await using box = await openHosted(model.env)
  const { operator, url } = box
  const folder = repository(SERVICE)
  const { id } = await operator.must('POST /api/projects', { folder })
  const at = `/api/projects/${id}`
  await operator.must(`PATCH ${at}`, { name: 'Shop' })
  await operator.must(`POST ${at}/targets/production`, { target: host.target })
  const said = async () =>
    (await operator.must(`GET ${at}/chat`))
      .filter(({ author }) => author === 'user')
      .map(({ text }) => text)
      .toReversed()

  await using tab = await openTab(lastingProfile(scratch()), PHONE)
  const { page, see } = tab
  const context = page.context()
  async function inspect(screen) {
    await tab.inspect(`phone-${screen}`)
    await page.setViewportSize(SIZE)
    if (process.env.WEB_PICTURES) await page.screenshot({ path: join(process.env.WEB_PICTURES, `phone-${screen}.png`) })
    expect(await tooSmall(page)).toEqual([])
  }
  // Chromium subscribes only at its maker's service, so that one step is replaced.
  const device = service.subscribe((await operator.must('GET /api/push/key')).key)
  await context.addInitScript(
    ({ key, subscription }) => {
      PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
        applicationServerKey === key && { toJSON: () => subscription }
    },
    { key: device.key, subscription: device.subscription },
  )

  // The full pages cost no worker.
  await page.goto(`${url}/`)
  await page.getByLabel('Email').waitFor()
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([])
  await page.goto(`${url}/phone`)
  await page.getByLabel('Email').fill(operator.email)
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD)
  await tap(page, 'Sign in')
  await say(page, 'How are we doing?')
  await see('All is well')
  const cdp = await context.newCDPSession(page)
  expect(await cdp.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] })

  await tap(page, 'Projects', 'link')
  await page.getByRole('link', { name: /^Shop/ }).waitFor()
  await inspect('projects')
  await tap(page, 'This phone', 'link')
  await tap(page, 'Turn on notifications')
  await tap(page, 'Send a test')
  await device.told('Notifications work')
  await inspect('settings')

  // Offline it opens with the conversation, and what is written waits.
  await page.goto(`${url}/phone`)
  await page.waitForFunction(
    () => navigator.serviceWorker.controller && Object.values(localStorage).join().includes('All is'),
  )
  await context.setOffline(true)
  await page.goto(`${url}/phone`)
  await see('All is well')
  await say(page, 'Ship it to production')
  await unsent(page).getByText('Waiting for a connection').waitFor()
  await page.reload()
  await unsent(page).getByText('Ship it to production').waitFor()
  await inspect('offline')
  await context.setOffline(false)
  await see('The deploy is ready for your word.')
  await inspect('chat')

  // The notification, as the push service got it, is shown by the worker, and leads to the review.
  const commit = git(folder, 'rev-parse', 'HEAD')
  const notice = await device.told('Needs your approval')
  expect(notice.body).toContain(commit.slice(0, 7))
  expect(notice.headers.urgency).toBe('high')
  const registered = new Promise((resolve) =>
    cdp.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [one] }) => one && resolve(one)),
  )
  await cdp.send('ServiceWorker.enable')
  const { registrationId } = await registered
  await cdp.send('ServiceWorker.deliverPushMessage', { origin: url, registrationId, data: notice.payload })
  const [worker] = context.serviceWorkers()
  const shown = await until(() =>
    worker.evaluate(async () => {
      const [notification] = await registration.getNotifications()
      if (!notification) return undefined
      // A made-up event may neither wait nor focus a window.
      const click = Object.assign(new NotificationEvent('notificationclick', { notification }), {
        waitUntil: (work) => work.catch(() => {}),
      })
      dispatchEvent(click)
      return { title: notification.title, body: notification.body, actions: notification.actions }
    }),
  )
  expect(shown).toEqual({ title: 'Shop: Needs your approval', body: notice.body, actions: [] })
  await page.getByRole('dialog').getByText(commit).waitFor()
  await inspect('review')
  await tap(page, 'Approve and deploy')
  await see('and no other')
  expect(await operator.must('GET /api/reviews')).toHaveLength(1)
  await inspect('confirm')
  await tap(page, 'Yes, approve and deploy')
  await device.told('live')
  expect(host.starts()).toEqual([commit])
  await tap(page, 'Close')
  const asked = model.requests.length
  await tap(page, 'Status', 'link')
  await page.getByRole('region', { name: 'Production' }).getByText(commit.slice(0, 7)).waitFor()
  await inspect('status')
  expect(model.requests).toHaveLength(asked)
  await page.goBack()

  // Two tabs send the same messages, and the first replies are lost on the way.
  const before = await said()
  const second = await context.newPage()
  await second.goto(`${url}/phone`)
  let lost = 0
  await context.route(`**${at}/chat`, async (route) => {
    if (route.request().method() !== 'POST' || lost++ >= 2) return route.continue()
    await operator.must(`POST ${at}/chat`, route.request().postDataJSON())
    return route.abort()
  })
  await second.getByLabel(COMPOSER).waitFor()
  await context.setOffline(true)
  await say(second, 'One')
  await unsent(page).getByText('One').waitFor()
  await say(page, 'Two')
  await context.setOffline(false)
  await page.getByRole('log').getByText('You: Two').waitFor()
  await unsent(second).waitFor({ state: 'detached' })
  expect(lost).toBeGreaterThan(2)
  expect(await said()).toEqual([...before, 'One', 'Two'])
  await second.close()
  await context.unrouteAll()

  // A refusal keeps the text.
  const long = 'Too long. '.repeat(5001).trim()
  await say(page, long)
  await tap(page, 'Edit it')
  expect((await page.getByLabel(COMPOSER).inputValue()) === long).toBe(true)

  // The session ends while a message waits. What it read goes, and the next user does not send the message.
  await context.setOffline(true)
  await say(page, 'For the operator alone')
  await operator.must('DELETE /api/me/sessions')
  await context.setOffline(false)
  await page.getByLabel('Email').waitFor()
  const stored = () =>
    page.evaluate(async () => {
      const files = await (await caches.open((await caches.keys())[0])).keys()
      return [...Object.values(localStorage), ...files.map(({ url }) => url)].join()
    })
  expect(await stored()).not.toMatch(/All is|\/api\//)
  const member = await box.invite('Member', id)
  await page.goto(await member.link('/phone'))
  await say(page, 'From the member')
  await page.getByRole('log').getByText('You: From the member').waitFor()
  expect(await page.getByText('For the operator alone').count()).toBe(0)
  expect((await said()).at(-2)).toBe('Two')

  expect(await page.getByRole('log').getByText('You: ').count()).toBe(1)

  // While all is paused a decision is only stored, so this review needs no work behind it.
  await operator.must('PATCH /api/desk', { isPaused: true })
  await using store = await openStore(readSettings(box.user))
  const reply = { kind: 'reply', author: 'support', summary: 'Approving sends it.', content: 'We will refund you.' }
  const [refund] = await store.commit(id, [{ type: 'crew.changed' }], async (tx) => [
    await requestReview(tx, id, { ...reply, key: 'refund', title: 'About a refund' }),
    await requestReview(tx, id, { ...reply, key: 'parcel', title: 'About a parcel' }),
  ])
  await operator.must(`POST ${at}/notes`, { title: 'Refunds', text: 'Within 30 days.' })
  await tap(page, /^2 things wait/, 'link')
  await tap(page, /^About a refund/, 'link')
  await tap(page, 'Edit')
  await page.getByLabel('The text to approve').fill('We have refunded you.')
  await tap(page, 'Approve and send')
  await tap(page, 'Next review', 'link')
  expect((await operator.must(`GET /api/reviews/${refund.id}`)).content).toBe('We have refunded you.')

  await operator.must(`PATCH ${at}/members/${member.id}`, { role: 'viewer' })
  await see('You are viewing this project')
  await page.getByRole('heading', { name: 'About a parcel' }).waitFor()
  expect(await page.locator('textarea, button:text("Approve")').count()).toBe(0)

  // Pairing signs its writer in again, and only now does the message go.
  await page.evaluate(() => localStorage.removeItem('vibebox.token'))
  await page.goto((await vibebox(['pair', '--json'], box.user)).json.link)
  await page.getByRole('log').getByText('You: For the operator alone').waitFor()
})
