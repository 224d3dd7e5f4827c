import { expect, test } from 'bun:test'
import { openCrew } from '../support/crew.ts'
import { imapServer, smtpServer } from '../support/mail.ts'
import { call, scriptedModel } from '../support/scripted-model.ts'
import { launchBrowser, openTab } from './browser.ts'

const MESSAGE = 'My total is 3 too low.\n<img src=x onerror=alert(1)> See https://evil.example/shot'

test('a customer writes through the form, and the founder edits the draft and sends it', async () => {
  const reply = 'Hello Buyer,\n\nThank you for https://evil.example/shot. We are looking into it.'
  const bug = { title: 'The first number is lost', report: '`sum` starts at the second number.' }
  using model = scriptedModel([[call('draft', { reply, bug })]])
  using smtp = await smtpServer()
  using imap = await imapServer()
  await using rig = await openCrew(model.env)
  await using browser = await launchBrowser()
  await using tab = await openTab(browser)
  const { page, press, see, inspect } = tab
  const link = await rig.must('POST /api/sign-in-links', {})
  await page.goto(link.url.replace('/#', `/crew/${rig.project}/tickets#`))
  await see('Customers cannot reach you here')
  await press('Set up tickets', 'link')
  await page.getByLabel('Name that customers see').fill('Sums & Co')
  await press('Public form', 'switch')
  await press('API', 'switch')
  await press('Save')
  await see('Only this computer can reach it')
  await press('Make a key')
  await see('Copy it now.')
  await inspect('tickets-setup')

  await press('Next: Mail', 'link')
  for (const [name, { settings }, more, result] of [
    [/SMTP/, smtp, { 'Send from': smtp.settings.from }, 'accepts the login'],
    [/IMAP/, imap, {}, 'INBOX can be read'],
  ]) {
    const part = page.getByRole('region', { name })
    await part.getByLabel('Security').selectOption('none')
    const { host: Server, port: Port, user: User, password: Password } = settings
    for (const [label, value] of Object.entries({ Server, Port, User, Password, ...more }))
      await part.getByLabel(label, { exact: true }).fill(`${value}`)
    await part.getByRole('button', { name: 'Save and test' }).click()
    await see(result)
  }
  await inspect('tickets-mail')

  await using customer = await openTab(browser)
  await customer.page.goto(await page.getByText('Open the form').getAttribute('href'))
  await customer.page.getByLabel('Your email').fill('buyer@example')
  await customer.page.getByLabel('Subject').fill('Wrong total')
  await customer.page.getByLabel('Message').fill(MESSAGE)
  await customer.press('Send message')
  await customer.see('Enter an email address')
  await customer.inspect('tickets-form')
  await customer.page.getByLabel('Your email').fill('buyer@example.com')
  await customer.press('Send message')
  await customer.see('will answer to buyer@example.com')

  await page.getByRole('navigation', { name: 'Crew' }).getByRole('link', { name: 'Tickets' }).click()
  await press('Wrong total', 'link')
  await see('<img src=x onerror=alert(1)>')
  await see('came from the ticket')
  await inspect('tickets-thread')
  await press(/^Edit$/)
  await page.getByLabel('The text to approve').fill('Hello Buyer, it is mended.')
  await press('Approve and send')
  await see('· Answered')
  expect(smtp.mails).toMatchObject([{ recipients: ['buyer@example.com'], text: 'Hello Buyer, it is mended.\n' }])

  smtp.faults.push(550)
  await page.getByLabel('Reply to buyer@example.com').fill('One more thing.')
  await press(/^Send$/)
  await page.getByRole('button', { name: 'Send it now' }).waitFor()
  await press('Delete the ticket')
  await press('Delete it')
  await see('No open tickets')
  await page.goBack()
  await see('There is no such ticket.')
})
