import { expect, test } from 'bun:test'
import { readFileSync } from 'node:fs'
import { vibebox } from '../support/cli.ts'
import { noNamespaces } from '../support/confined.ts'
import { startDaemon, until } from '../support/daemon.ts'
import { openHosted } from '../support/hosted.ts'
import { call, say, scriptedModel } from '../support/scripted-model.ts'
import { fakeStripe, STRIPE_KEY } from '../support/stripe.ts'
import { launchBrowser, openTab } from '../web/browser.ts'

const costing = (...content) => ({ content, usage: { input_tokens: 9000, output_tokens: 1000 } })

test.skipIf(noNamespaces)(
  "a limit holds only its user's work, which goes on when it is raised, and is billed once",
  async () => {
    const spec = ['# Notes', '', '## Acceptance criteria', '', '- There is a file of notes.'].join('\n')
    using model = scriptedModel(
      [costing(call('list', { path: '.' })), costing(say('All is well.')), costing(say(spec))],
      undefined,
      costing(say(spec)),
    )
    using stripe = fakeStripe(['cus_member'])
    await using hosted = await openHosted({
      ...model.env,
      ...stripe.env,
      VIBEBOX_STRIPE_METERS: 'vibebox_tokens',
      VIBEBOX_SHELL: 'chromium',
    })
    const { operator } = hosted
    const cli = (...args) => vibebox(['usage', ...args], hosted.user)
    const owner = await hosted.invite('Owner')
    const { id: project } = await owner.must('POST /api/projects', { name: 'Shop' })
    const member = await hosted.invite('Member', project)
    await operator.must(`PUT /api/usage/users/${member.id}/customer`, { customer: 'cus_member' })
    expect((await cli('limits', member.email, '--tokens', '10K', '--cost', 'none')).stdout).toMatch(
      /member@example.com +\$0.00 \/ no limit +0 \/ 10,000 +0.00 \/ 20.00/,
    )
    async function chat(user) {
      const { id } = await user.must(`POST /api/projects/${project}/chat`, { text: 'How is it going?' })
      return (await until(() => user.must(`GET /api/chat/${id}`).then((found) => found.status !== 'waiting' && found)))
        .reply
    }

    const { id: task } = await member.must(`POST /api/projects/${project}/tasks`, { title: 'Add notes', mode: 'spec' })
    const standing = (wanted) =>
      until(() => member.must(`GET /api/tasks/${task}`).then((found) => wanted.test(found.status) && found))
    await member.must(`POST /api/tasks/${task}/investigate`, {})
    const REACHED = 'Member has reached the monthly limit of 10,000 tokens.'
    expect((await standing(/paused|failed/)).note).toStartWith(REACHED)
    expect(await chat(member)).toContain(REACHED)
    expect(await chat(owner)).toBe('All is well.')
    const build = await member.ended(await member.order('Keep a list of my plants'))
    expect(JSON.stringify(build)).toContain(REACHED)
    expect([(await member.must('GET /api/builds')).length, await operator.must('GET /api/builds')]).toEqual([1, []])
    expect(model.requests).toHaveLength(2)

    const names = async (user, query = '') =>
      (await user.must(`GET /api/usage${query}`)).users.map(({ name }) => name).toSorted()
    expect(await names(member, `?project=${project}`)).toEqual(['Member'])
    expect(await names(owner)).toEqual(['Owner'])
    expect(await names(owner, `?project=${project}`)).toEqual(['Member', 'Owner'])
    expect((await member.api(`GET /api/usage/csv?user=${owner.id}`)).status).toBe(403)
    expect((await member.api(`PUT /api/usage/users/${member.id}/limits`, { limits: null })).status).toBe(403)
    expect((await operator.api('PUT /api/usage/users/operator/limits', { limits: null })).status).toBe(409)
    expect((await operator.api('GET /api/usage?month=2030-13')).body.message).toContain('YYYY-MM')

    await using browser = await launchBrowser()
    {
      await using tab = await openTab(browser)
      await tab.page.goto(await operator.link('/usage'))
      await tab.see('Tokens: used up')
      await tab.see('Unsent: 10,000 tokens')
      await tab.inspect('usage')
      await tab.press('Change the limits of Member')
      await tab.page.getByLabel('Tokens', { exact: true }).fill('1000000')
      await tab.inspect('usage-limits')
      await tab.press('Save')
      expect((await standing(/spec-ready|failed/)).status).toBe('spec-ready')
      await tab.page.getByRole('table', { name: 'By user' }).getByRole('button', { name: 'Owner' }).click()
      await tab.see('Only Owner')
      const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Export as CSV')])
      const csv = readFileSync(await download.path(), 'utf8')
      expect([csv.includes(',Owner,'), csv.includes(',Member,')]).toEqual([true, false])
    }

    const tokens = 10_000 * (model.requests.length - 1)
    await owner.must(`DELETE /api/projects/${project}?code=delete`)
    const arrived = Promise.withResolvers()
    stripe.mishap = (accept) => (arrived.resolve(accept()), new Promise(() => {}))
    const cutOff = operator.api('POST /api/usage/stripe').catch(() => {})
    await arrived.promise
    await Promise.all([hosted.end('SIGKILL'), cutOff])
    await using _again = await startDaemon(hosted.user, [])
    expect((await operator.must('GET /api/usage/stripe')).customers[0].unsent).toEqual({ vibebox_tokens: tokens })
    expect((await cli('stripe', '--send', '--json')).json.customers).toMatchObject([
      { unsent: { vibebox_tokens: 0 }, problems: [] },
    ])
    expect(stripe.events.map(({ value }) => value)).toEqual([tokens])
    expect((await cli('--user', member.email)).stdout).toMatch(
      new RegExp(`Shop \\(deleted\\) +\\S+ +${tokens.toLocaleString('en')} `),
    )
    expect(operator.replies.join()).not.toContain(STRIPE_KEY)
  },
)
