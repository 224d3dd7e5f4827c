import { expect, test } from 'bun:test'
import { orderDeploy } from '../../src/crew/deploy/deployments.ts'
import { recentCommits } from '../../src/crew/forge/code.ts'
import { requestReview } from '../../src/crew/reviews.ts'
import { openCrew } from '../support/crew.ts'
import { until } from '../support/daemon.ts'
import { startPostgres } from '../support/postgres.ts'
import { call, resultsIn, scriptedModel } from '../support/scripted-model.ts'

test.each(['SQLite', 'PostgreSQL'])(
  'a healthy project makes no model call until asked, and then gives real figures, on %s',
  async (database) => {
    await using postgres = database === 'PostgreSQL' ? await startPostgres() : undefined
    await using service = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response('ok') })
    const looks = [
      call('status'),
      call('remember', { title: 'Launch', text: 'In May.' }),
      call('search_memory', { query: 'launching' }),
      call('search_chat', { words: ['LAUNCH'] }),
      call('missions'),
      call('tasks'),
    ]
    using model = scriptedModel([looks, (request) => resultsIn(request)[0].content])
    await using rig = await openCrew({ ...model.env, VIBEBOX_DATABASE_URL: await postgres?.newDatabase() })
    const { crew, project } = rig
    const health = async () => (await rig.must('GET /api/crew'))[0].health
    expect(await health()).toEqual({ tone: 'plain', text: 'Not monitored' })

    const [{ id: commit }] = await recentCommits(crew, project, 1)
    const target = { kind: 'commands', deployCommand: 'true', versionCommand: `echo ${commit}`, isConfined: false }
    await rig.must(`POST /api/projects/${rig.project}/targets/staging`, { target })
    await crew.commit(project, (tx) =>
      orderDeploy(crew, tx, { key: 'first', projectId: project, environment: 'staging', commit }),
    )
    const { id: monitor } = await rig.must(`POST /api/projects/${project}/monitors`, {
      url: service.url.href,
      maxLatencyMs: 60_000,
    })
    for (let checks = 0; checks < 3; checks++) await rig.must(`POST /api/monitors/${monitor}/check`, {})
    await until(
      async () => (await crew.store.db.selectFrom('deployments').select('status').executeTakeFirst()).status === 'live',
    )
    await rig.idle()
    expect([await health(), model.requests]).toEqual([{ tone: 'good', text: 'Up' }, []])

    await rig.must(`POST /api/projects/${project}/tasks`, { title: 'Pricing' })
    for (const key of ['a', 'b'])
      await crew.commit(project, (tx) =>
        requestReview(tx, project, {
          key,
          kind: 'reply',
          author: 'support',
          title: 'A stranger wrote this',
          summary: '',
        }),
      )
    const { id } = await rig.must(`POST /api/projects/${project}/chat`, { text: "How's the launch looking?" })
    await rig.idle()
    const { reply } = await rig.must(`GET /api/chat/${id}`)
    for (const line of [
      'Tasks: 1 todo',
      'Reviews waiting: 2 reply',
      `Staging: ${commit.slice(0, 7)} live`,
      'Production: no deploy target',
      'production is up, uptime 100% over the ',
      'Incidents: none open',
      'of $10.00',
    ])
      expect(reply).toContain(line)
    const [, , ...found] = resultsIn(model.requests[1]).map(({ content }) => content)
    expect(found).toEqual(
      ['In May.', 'launch looking', 'There are none.', 'Pricing'].map((text) => expect.stringContaining(text)),
    )
    expect(JSON.stringify(model.bodies)).not.toContain('A stranger wrote')

    const overview = await rig.must(`GET /api/projects/${project}/overview`)
    expect(overview).toMatchObject({
      hasModel: true,
      health: { tone: 'needs-you', text: 'Up · 2 reviews waiting' },
      counts: { openTasks: 1, pendingReviews: 2 },
    })
    expect(overview.spend.todayUsd).toBeGreaterThan(0)
    expect(overview.spend.agents).toEqual([{ agent: 'orchestrator', costUsd: overview.spend.todayUsd }])
  },
)
