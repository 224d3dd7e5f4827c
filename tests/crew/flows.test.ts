import { expect, test } from 'bun:test'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '../../src/contracts/messages.ts'
import { openCrew } from '../support/crew.ts'
import { until } from '../support/daemon.ts'
import { openDesk } from '../support/desk.ts'
import { noGitea, startGitea } from '../support/gitea.ts'
import { git } from '../support/repository.ts'
import { scratch } from '../support/scratch.ts'
import { call, castModel, hang } from '../support/scripted-model.ts'
import { BAD_COMMIT, commit, SERVICE, serviceHost } from '../support/service.ts'

const SETTINGS = { grants: ['unsandboxed'] }
const NO_INSTALL = { setupCommand: '', checks: ['node test/prices.js'] }
const rewriting = (files) => [
  Object.keys(files).map((path) => call('read', { path })),
  Object.entries(files).map(([path, content]) => call('write', { path, content })),
]
const done = (summary) => [call('finish', { outcome: 'done', summary })]
const lastSaid = ({ messages }) =>
  textOf(messages.findLast(({ role, content }) => role === 'user' && textOf(content)).content)

function userOf({ must, project }) {
  const at = `/api/projects/${project}`
  const chat = async () => (await must(`GET ${at}/chat`)).toReversed().map(({ author, text }) => `${author}: ${text}`)
  return {
    at,
    chat,
    write: (text) => must(`POST ${at}/chat`, { text }),
    hears: (pattern) => until(async () => (await chat()).find((line) => pattern.test(line))),
    review: (kind) => until(async () => (await must('GET /api/reviews')).find((each) => each.kind === kind)),
    decide: ({ id }, decision = { approved: true }) => must(`POST /api/reviews/${id}`, decision),
  }
}

test.concurrent('a page is built and its copy written side by side, and nothing reaches main or production unapproved', async () => {
  const withPage = (words) => ({
    'src/server.js': SERVICE['src/server.js'].replace(
      "'/': priceList,",
      `'/': priceList,\n  '/pricing': () => '${words}',`,
    ),
  })
  const both = { coder: Promise.withResolvers(), marketing: Promise.withResolvers() }
  const together = (name, turn) => async () => (
    both[name].resolve(),
    await Promise.all(Object.values(both).map(({ promise }) => promise)),
    turn
  )
  const [reading, writing] = rewriting(withPage('Free, Plus'))
  const draft = (kind, text) => [call('submit_drafts', { drafts: [{ kind, name: 'pricing', text }] })]
  using model = castModel({
    dispatch: () => [
      ['coder', 'marketing'].map((specialist) =>
        call('dispatch', { specialist, title: 'Pricing page', brief: 'Three tiers.' }),
      ),
      'Both are on it.',
    ],
    finish: (request) => {
      if (lastSaid(request).includes('third tier'))
        return [...rewriting(withPage('Free, Plus, Pro')), done('Three tiers.')]
      if (lastSaid(request).includes('judge did not accept')) return [reading, writing, done('Two tiers.')]
      return [together('coder', 'All done.')]
    },
    submit_drafts: (request) => [
      lastSaid(request).includes('has shipped')
        ? draft('release-notes', 'Prices are out.')
        : together('marketing', draft('landing', 'Three tiers.')),
    ],
  })
  using staging = serviceHost()
  using production = serviceHost()
  await using rig = await openCrew(model.env, SERVICE)
  const { must, folder } = rig
  const user = userOf(rig)
  await must(`PATCH ${user.at}`, SETTINGS)
  await must(`PATCH /api/repositories/${(await must(`GET ${user.at}`)).repositories[0].id}`, NO_INSTALL)
  for (const [name, { target }] of Object.entries({ staging, production }))
    await must(`POST ${user.at}/targets/${name}`, { target })
  const start = git(folder, 'rev-parse', 'main')

  await user.write('Add a pricing page with three tiers')
  const [first, copy] = [await user.review('code'), await user.review('draft')]
  await user.hears(/^coder: Task #1 is in staging/)
  expect(await (await staging.get('/pricing')).text()).toBe('Free, Plus')
  await user.decide(first, { approved: false, note: 'The third tier is missing.' })
  const second = await user.review('code')
  await user.hears(new RegExp(`is in staging, as \`${second.commit.slice(0, 7)}`))
  expect([git(folder, 'rev-parse', 'main'), production.starts(), staging.starts()]).toEqual([
    start,
    [],
    [first.commit, second.commit],
  ])

  await user.decide(second)
  await user.hears(/^coder: Task #1 is in production/)
  expect([await (await production.get('/pricing')).text(), production.starts()]).toEqual([
    'Free, Plus, Pro',
    [git(folder, 'rev-parse', 'main')],
  ])
  await user.decide(copy, { approved: true, content: 'Three honest tiers.' })
  const deploy = await user.review('deploy')
  expect([git(folder, 'show', `${deploy.commit}:marketing/landing/pricing.md`), production.starts().length]).toEqual([
    'Three honest tiers.',
    1,
  ])
  expect((await user.review('draft')).content).toBe('Prices are out.')
  await rig.idle()
})

test.concurrent.skipIf(noGitea)(
  'an outage goes from alert to confirmed recovery through Gitea, with the daemon killed at each step',
  async () => {
    await using gitea = await startGitea()
    using production = serviceHost()
    const held = {}
    /** The first request for this turn gets no answer, and is where the daemon dies. */
    const fatal = (name, turn) => (request) =>
      held[name] ? (typeof turn === 'function' ? turn(request) : turn) : ((held[name] = true), hang)
    const finding = (request) => {
      const prompt = JSON.stringify(request.messages[0])
      const [, id] = /([\da-f]{7,40})[^\\]*Simplify the price sum/.exec(prompt)
      const logLines = [/TypeError: Cannot read properties of undefined/.exec(prompt)[0]]
      const code = [{ path: 'src/prices.js', line: 2, quote: 'product.offer.percent' }]
      return [
        call('name_cause', {
          title: 'Prices crash',
          cause: 'A product may have no offer.',
          commit: id,
          logLines,
          code,
          proposal: 'fix',
          fix: 'Allow for no offer.',
        }),
      ]
    }
    const [reading, writing] = rewriting({ 'src/prices.js': SERVICE['src/prices.js'] })
    using model = castModel({
      name_cause: () => [fatal('debugger', finding)],
      accept_fix: () => [[call('accept_fix')], fatal('orchestrator', 'Coder is on it.')],
      finish: () => [reading, writing, fatal('coder', done('A product with no offer has its full price.'))],
    })
    await using desk = await openDesk(model.env, { files: SERVICE, settings: SETTINGS, repositorySettings: NO_INSTALL })
    const { must, folder } = desk
    const user = userOf(desk)
    const dieOnce = (look) => until(look).then(() => desk.restart())
    const repo = await gitea.host(folder)
    await gitea.connect(desk)
    const marks = scratch()
    const slowly = `echo "$VIBEBOX_COMMIT" >> ${marks}/deploys; while [ -e ${marks}/hold ]; do sleep 0.05; done; ${production.target.deployCommand}`
    const deploys = () =>
      existsSync(join(marks, 'deploys')) ? readFileSync(join(marks, 'deploys'), 'utf8').split('\n').length - 1 : 0
    await must(`POST ${user.at}/targets/production`, { target: { ...production.target, deployCommand: slowly } })
    const { id: first, commit: good } = await must(`POST ${user.at}/deployments`, { environment: 'production' })
    await until(async () => (await must(`GET /api/deployments/${first}`)).status === 'live')
    await must(`POST ${user.at}/monitors`, { url: production.healthUrl, every: '1s' })
    await until(async () => (await must(`GET ${user.at}/health`)).condition === 'up')
    expect(model.requests).toEqual([])

    const bad = commit(folder, BAD_COMMIT)
    gitea.git(folder, 'push', 'origin', 'main')
    await user.decide(await user.review('deploy'))
    await desk.restart()
    await dieOnce(async () => (await must(`GET ${user.at}/incidents`)).length > 0)
    await dieOnce(() => held.debugger)
    expect(await user.hears(/^debugger:/)).toContain(bad.slice(0, 7))

    await user.write('Fix it')
    await desk.restart()
    await dieOnce(() => held.orchestrator)
    await dieOnce(() => held.coder)
    await dieOnce(async () => /judging|review/.test((await must(`GET ${user.at}/tasks`))[0].status))
    await dieOnce(async () => (await gitea.api(`GET ${repo}/branches`)).length > 1)
    await dieOnce(async () => (await gitea.api(`GET ${repo}/pulls`)).length > 0)
    const review = await user.review('code')
    expect([(await gitea.api(`GET ${repo}/branches/main`)).commit.id, (await production.get('/')).status]).toEqual([
      bad,
      500,
    ])

    await Bun.write(join(marks, 'hold'), '')
    await user.decide(review)
    await desk.restart()
    await dieOnce(async () => (await gitea.api(`GET ${repo}/pulls/1`)).merged)
    await dieOnce(() => deploys() === 3)
    await Bun.file(join(marks, 'hold')).delete()
    await dieOnce(() => production.starts().length === 3)
    const fixed = (await gitea.api(`GET ${repo}/branches/main`)).commit.id
    expect(await user.hears(/has recovered/)).toContain(fixed.slice(0, 7))
    await user.hears(/is in production/)

    expect([(await production.get('/')).status, production.starts(), deploys()]).toEqual([200, [good, bad, fixed], 3])
    expect(await gitea.api(`GET ${repo}/pulls?state=all`)).toMatchObject([
      { merged: true, head: { sha: review.commit } },
    ])
    expect(await must(`GET ${user.at}/incidents`)).toMatchObject([{ status: 'resolved', commit: bad }])
    expect(await must(`GET ${user.at}/tasks`)).toMatchObject([{ status: 'done' }])
    expect(await must('GET /api/reviews')).toEqual([])
    const said = await user.chat()
    expect(said).toEqual([...new Set(said)])
  },
)
