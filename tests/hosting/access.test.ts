import { afterAll, beforeAll, describe, expect, test } from 'bun:test'
import fc from 'fast-check'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MAX_WAITING } from '../../src/hosting/access/dispatcher.ts'
import { withoutHostPaths } from '../../src/hosting/access/host-paths.ts'
import { needOf } from '../../src/hosting/access/table.ts'
import { MAX_BUILDS_EACH } from '../../src/make/shelf/hosted.ts'
import { newId, openStore } from '../../src/store/store.ts'
import { readSettings } from '../../src/system/settings.ts'
import { brief, REQUEST } from '../make/tally.ts'
import { vibebox } from '../support/cli.ts'
import { noNamespaces } from '../support/confined.ts'
import { standIn, until } from '../support/daemon.ts'
import { openHosted, PASSWORD, userAt } from '../support/hosted.ts'
import { hang, scriptedModel } from '../support/scripted-model.ts'
import { anyShell } from '../support/shells.ts'
import { fill, MARK, routesOf, rowsOf, SECRET, TURNS } from './access-rig.ts'

const OPERATORS = [
  'POST /api/quit',
  'POST /api/sign-in-links',
  'POST /api/setup/welcomed',
  'PUT /api/connection',
  'DELETE /api/connection',
  'GET /api/machine',
  'POST /api/machine/fix',
  'PATCH /api/desk',
  'POST /api/desk/import',
  'GET /api/claude-sessions',
  'GET /api/claude-sessions/:id',
  'POST /api/apps/:id/open',
  'GET /api/audit',
  'PUT /api/projects/:id/seat',
]

describe.skipIf(noNamespaces)('a project with one of everything', () => {
  const stack = new AsyncDisposableStack()
  const desktop = standIn('notify-send')
  let host, store, routes, owner, member, viewer, outsider, ids, own, verdict
  let makeTurn = hang
  const ofProject = () => routes.filter(({ key }) => /^\w+ \/api\/(?!me\/|push\/).*\/:/.test(key))
  const traces = (text) => [MARK, SECRET, ...Object.values(ids)].filter((trace) => text.includes(trace))

  /** Each route's reply to a call with these ids. */
  async function sweep(user, some, ...given) {
    const replies = {}
    for (const { key, to } of some) {
      const { status, body } = await user.api(...to(...given))
      replies[key] = { status, body }
    }
    return replies
  }
  const keysWhere = (replies, holds) => Object.keys(replies).filter((key) => holds(replies[key], key))

  beforeAll(async () => {
    const model = stack.use(scriptedModel(TURNS, undefined, () => makeTurn))
    const service = stack.use(Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response('') })).url
    const allowed = { VIBEBOX_ALLOW_HOSTS: service.host, VIBEBOX_RATE_LIMIT: '100000' }
    host = stack.use(await openHosted({ ...anyShell, ...model.env, ...allowed, PATH: desktop.path }))
    store = stack.use(await openStore(readSettings(host.user)))
    ;({ owner, member, viewer, ids, verdict } = await fill(host, store, service.origin))
    outsider = await host.invite('Outsider')
    const { id } = await outsider.must('POST /api/projects', { name: 'Elsewhere' })
    const task = await outsider.must(`POST /api/projects/${id}/tasks`, { title: 'Elsewhere' })
    own = { projects: id, tasks: task.id }
    routes = routesOf(await outsider.must('GET /api/openapi.json'), service.origin)
  })
  afterAll(() => stack.disposeAsync())

  test('its owner reads all of it, so the calls that the others make are good ones', async () => {
    expect(routes.length).toBeGreaterThan(170)
    const reads = ofProject().filter(({ method, isOperators }) => method === 'GET' && !isOperators)
    const replies = await sweep(owner, reads, ids)
    // These get past the check, and then need a running IDE.
    const isAsleep = ({ status }, key) => /workspace\/(socket|previews)/.test(key) && [400, 409].includes(status)
    expect(
      keysWhere(replies, (reply, key) => reply.status !== 200 && !isAsleep(reply, key)).map((key) => [
        key,
        replies[key],
      ]),
    ).toEqual([])
    expect(keysWhere(replies, ({ body }) => JSON.stringify(body).includes(MARK)).length).toBeGreaterThan(20)
    for (const list of 'projects crew activity inbox reviews runs stats builds apps apps/removed'.split(' '))
      expect([list, JSON.stringify(await owner.must(`GET /api/${list}`))]).toEqual([
        list,
        expect.stringContaining(MARK),
      ])
    expect((await host.stranger.api(`GET ${(await owner.must('POST /api/desk/export')).url}`)).body).toContain(MARK)
    const ofMake = owner.replies.filter((text) => text.includes(`${MARK}-app`))
    expect(ofMake.filter((text) => text.includes('"folder"')).length).toBeGreaterThan(1)
    expect(JSON.stringify([replies['GET /api/apps/:id'], replies['GET /api/apps/:id/report']])).not.toContain(
      '.vibebox',
    )
  })

  test('a signed-out client gets nothing and changes nothing', async () => {
    const before = await rowsOf(store)
    const replies = await sweep(host.stranger, routes, ids)
    const open = routes.filter(({ isOpen }) => isOpen).map(({ key }) => key)
    expect(keysWhere(replies, ({ status }, key) => status !== 401 && !open.includes(key))).toEqual([])
    expect(open.filter((key) => key.includes('/api/'))).toEqual([])
    expect(keysWhere(replies, ({ body }) => traces(JSON.stringify(body)).length > 0)).toEqual([])
    await expect(host.stranger.listen('?after=0')).rejects.toBeDefined()
    // Failed attempts to sign in are counted.
    expect((await rowsOf(store)).filter((row) => !row.includes('attempts {'))).toEqual(before)
  })

  test('what the description leaves out gives an outsider nothing either', async () => {
    const before = await rowsOf(store)
    const others = (await outsider.must('GET /api/openapi.json'))['x-other-routes']
    expect(others).toContainValues(['GET /metrics', 'PUT /preview/:code/*', 'POST /public/gitea/:project/:rest?'])
    const answered = []
    // The first call for a page would build the web app.
    for (const key of others.filter((each) => !/^(GET \/\*|TRACE )/.test(each)))
      for (const [name, user] of Object.entries({ stranger: host.stranger, outsider })) {
        const { status, body } = await user.api(key.replace(/:rest\?|\*/, '').replace(/:\w+/g, ids.projects))
        if (status < 400 || JSON.stringify(body).includes(SECRET)) answered.push(`${name} ${key}`)
      }
    expect(answered.filter((each) => !each.endsWith('/readyz'))).toEqual(['outsider GET /api/openapi.json'])
    expect(await rowsOf(store)).toEqual(before)
  })

  test("to another project's owner each of its things is as one that does not exist", async () => {
    const before = await rowsOf(store)
    const some = routes.filter(({ hasId }) => hasId)
    const replies = await sweep(outsider, some, ids)
    const madeUp = Object.fromEntries(Object.keys(ids).map((word) => [word, newId()]))
    expect(replies).toEqual(await sweep(outsider, some, madeUp))
    const isRefused = ({ status, body }) => status === 404 || (status === 403 && body.message.includes('operator'))
    expect(
      ofProject()
        .filter(({ key }) => !isRefused(replies[key]))
        .map(({ key }) => key),
    ).toEqual([])
    expect(await rowsOf(store)).toEqual(before)
  })

  test('nor do they reach it by a list, a query, a body, a second id or the socket', async () => {
    const theirs = async () =>
      (await rowsOf(store)).filter((row) => traces(row).length > 0 || row.startsWith('preferences '))
    const before = await theirs()
    await using heard = await outsider.listen('?after=0')
    const mixed = { ...ids, ...own }
    const reachesIn = ({ key, to }) =>
      /\/api\/(projects|tasks)\/:id/.test(key) && !Bun.deepEquals(to(mixed, ids), to(mixed))
    const replies = await sweep(outsider, routes.filter(reachesIn), mixed, ids)
    const second = routes.filter(({ key }) => /\/api\/(projects|tasks)\/:id\/.*\/:(?!environment)/.test(key))
    expect(keysWhere(await sweep(outsider, second, mixed, ids), ({ status }) => status !== 404)).toEqual([])
    expect(Object.keys(replies)).toContainValues(['PATCH /api/tasks/:id', 'POST /api/tasks/:id/move'])

    // Some of these end the session that calls them.
    let caller = outsider
    const signIn = () => host.stranger.must('POST /auth/sessions', { email: outsider.email, password: PASSWORD })
    const lists = routes.filter(({ hasId, isOpen }) => !hasId && !isOpen)
    for (const route of lists.filter(({ method }) => method === 'GET'))
      replies[`${route.key} bare`] = await outsider.api(route.key)
    replies.export = await host.stranger.api(`GET ${(await outsider.must('POST /api/desk/export')).url}`)
    await outsider.must(`PATCH /api/tasks/${own.tasks}`, { title: 'Last' })
    await owner.must(`PATCH /api/notes/${ids.notes}`, {})
    await outsider.must(`PATCH /api/projects/${own.projects}`, {})
    await until(
      () => heard.events.at(-1)?.event.type === 'project.changed' && heard.events.at(-1).runId === own.projects,
    )
    expect(traces(JSON.stringify(heard.events))).toEqual([])
    const meanwhile = await theirs()
    for (const route of lists) {
      Object.assign(replies, await sweep(caller, [route], ids))
      if ((await caller.api('GET /api/me')).status === 401) caller = userAt(host.url, (await signIn()).token)
    }
    outsider = { ...outsider, ...caller }
    expect(keysWhere(replies, ({ body }) => traces(JSON.stringify(body)).length > 0)).toEqual([])
    expect(replies.export.body).toContain('Elsewhere')
    expect(await theirs()).toEqual(meanwhile)
    expect(meanwhile.filter((row) => !/^(events|notes) /.test(row))).toEqual(
      before.filter((row) => !/^(events|notes) /.test(row)),
    )
    for (const { id } of await outsider.must('GET /api/builds')) await outsider.api(`POST /api/builds/${id}/stop`)
  })

  test('a viewer reads it without its secrets, and changes nothing', async () => {
    const before = await rowsOf(store)
    const replies = await sweep(
      viewer,
      ofProject().filter(({ key }) => !key.endsWith('/leave')),
      ids,
    )
    const done = keysWhere(replies, ({ status }, key) => !key.startsWith('GET') && status !== 403)
    expect(done).toEqual(['POST /api/apps/:id/downloads'])
    expect(replies['POST /api/reviews/:id'].body.message).toBe(
      'This takes a member of the project, and you are a viewer.',
    )
    expect(keysWhere(replies, ({ status }) => status === 200).length).toBeGreaterThan(40)
    replies.export = await host.stranger.api(`GET ${(await viewer.must('POST /api/desk/export')).url}`)
    expect(keysWhere(replies, ({ body }) => JSON.stringify(body).includes(SECRET))).toEqual([])
    const places = [
      host.user.HOME,
      (await host.operator.must(`GET /api/projects/${ids.projects}`)).repositories[0].folder,
    ]
    for (const list of ['projects', 'crew', 'activity', 'runs', 'inbox'])
      replies[list] = await viewer.api(`GET /api/${list}`)
    replies.refusal = await member.api(`POST /api/repositories/${ids.repositories}/downloads`)
    // These two hold what commands printed.
    expect(keysWhere(replies, ({ body }) => places.some((place) => JSON.stringify(body).includes(place)))).toEqual([
      'GET /api/apps/:id/file',
      'GET /api/runs/:id/log',
    ])
    expect(await viewer.must('GET /api/setup')).toMatchObject({ connection: null, providers: [], isWelcomed: true })
    expect(await rowsOf(store)).toEqual(before)
  })

  test("the set-up is an owner's and the machine the operator's, whatever the body holds", async () => {
    const before = await rowsOf(store)
    // A body that cannot be parsed gets as far as the parser only if the route is allowed.
    async function refusedTo({ token }, some) {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
      const refused = []
      for (const { key, method, to } of some) {
        const body = method === 'GET' ? undefined : '{'
        if ((await fetch(host.url + to(ids)[0].split(' ')[1], { method, headers, body })).status === 403)
          refused.push(key)
      }
      return refused
    }
    const changes = ofProject().filter(({ method }) => method !== 'GET')
    const refused = await refusedTo(member, changes)
    const isAbove = ({ key }) => ['owner', 'operator'].includes(needOf(...key.split(' ')))
    expect(refused).toEqual(changes.filter(isAbove).map(({ key }) => key))
    expect(refused).toContainValues(['PATCH /api/projects/:id', 'POST /api/projects/:id/targets/:environment'])
    expect(refused.filter((key) => /reviews|inbox|approve|merge|deployments|rollback|chat/.test(key))).toEqual([])
    const machine = routes.filter(({ key }) => OPERATORS.includes(key))
    expect((await refusedTo(owner, machine)).toSorted()).toEqual(OPERATORS.toSorted())
    for (const [user, route, body] of [
      [member, `POST /api/inbox/${ids.inbox}`, { approved: true, remember: true }],
      [owner, `POST /api/projects/${ids.projects}/tasks`, { title: 'Go on', claudeSession: newId() }],
      [owner, `POST /api/apps/${ids.apps}/share`, { withData: true }],
    ])
      expect([route, (await user.api(route, body)).status]).toEqual([route, 403])
    expect(await rowsOf(store)).toEqual(before)
  })

  test('decisions are in the audit log with who made them and on exactly what, and refused ones are not', async () => {
    const { id: credentialId, token } = await member.must('POST /api/me/tokens', { name: 'Script' })
    const script = userAt(host.url, token)
    await script.must(`POST /api/reviews/${ids.reviews}`, { approved: false })
    expect((await owner.api(`POST /api/reviews/${ids.reviews}`, { approved: true })).status).toBe(409)
    await owner.must(`POST /api/inbox/${ids.inbox}`, { approved: false })
    await member.must(`POST /api/tasks/${ids.tasks}/merge`)
    const { spec } = await viewer.must(`GET /api/tasks/${ids.tasks}`)
    const entries = await viewer.must(`GET /api/projects/${ids.projects}/audit`)
    const hash = Bun.CryptoHasher.hash('sha256', `git tag ${MARK}`, 'hex')
    expect(entries).toMatchObject([
      { action: 'task.merged', userName: 'Member', via: 'session', commit: verdict.commit },
      { action: 'request.denied', userName: 'Owner', subject: 'command: git tag, for #2', hash },
      { action: 'review.rejected', userId: member.id, via: 'token', credentialId, commit: verdict.commit },
      { action: 'deploy.ordered', userName: 'Owner', commit: expect.stringMatching(/^\w{40}$/) },
      { action: 'spec.approved', userName: 'Member', subject: `#1 Sum ${MARK}`, hash: spec.hash },
      ...Array(3).fill({ action: 'member.added', subject: expect.stringContaining('invited by Operator') }),
    ])
    expect(await viewer.must(`GET /api/projects/${ids.projects}/audit?before=${entries[1].id}`)).toEqual(
      entries.slice(2),
    )
  })

  test('so is sending a diff back', async () => {
    const id = ids.asking
    await member.must(`POST /api/tasks/${id}/send-back`, { text: 'Not so.' })
    const [entry] = await viewer.must(`GET /api/projects/${ids.projects}/audit`)
    const hash = Bun.CryptoHasher.hash('sha256', 'Not so.', 'hex')
    expect(entry).toMatchObject({ action: 'task.returned', userName: 'Member', subjectId: id, hash })
  })

  test('the socket follows a change of members, outlasts a burst, and closes with its session', async () => {
    const people = `/api/projects/${ids.projects}/members`
    await using heard = await viewer.listen()
    const burst = Array.from({ length: 4 * MAX_WAITING }, () => ({ type: 'crew.changed' }))
    await store.commit(ids.projects, burst, async () => {})
    const ofBurst = () => heard.events.filter(({ event }) => event.type === 'crew.changed').map(({ seq }) => seq)
    await until(() => ofBurst().length >= burst.length)
    expect(ofBurst()).toEqual([...new Set(ofBurst())].toSorted((a, b) => a - b))

    const { url } = await viewer.must('POST /api/desk/export')
    await owner.must(`DELETE ${people}/${viewer.id}`)
    expect((await host.stranger.api(`GET ${url}`)).body).not.toContain(MARK)
    expect((await host.stranger.api(`GET ${url}`)).status).toBe(404)
    await owner.must(`POST /api/projects/${ids.projects}/notes`, { title: 'Unheard', text: 'Unheard' })
    const { url: link } = await outsider.must(`POST /api/projects/${own.projects}/invitations`, { role: 'viewer' })
    await viewer.must('POST /api/me/invitations', { code: link.split('=')[1] })
    await outsider.must(`PATCH /api/tasks/${own.tasks}`, { title: 'Heard' })
    await until(() => heard.events.at(-1).runId === own.tasks)
    expect(heard.events.findLast(({ runId }) => runId === ids.projects).event).toEqual({
      type: 'member.changed',
      userId: viewer.id,
    })

    await viewer.must('POST /api/me/sign-out')
    await heard.closed
  })

  test('a project keeps an owner, and its log outlasts it', async () => {
    const project = `/api/projects/${ids.projects}`
    expect((await owner.api(`POST ${project}/leave`)).body.message).toContain('must keep an owner')
    expect((await owner.api(`PATCH ${project}/members/${owner.id}`, { role: 'member' })).status).toBe(409)
    expect((await vibebox(['audit', MARK], host.user)).stderr).toContain('Say which')
    await owner.must(`PATCH ${project}/members/${member.id}`, { role: 'owner' })
    const left = await Promise.all([owner, member].map((user) => user.api(`POST ${project}/leave`)))
    expect(left.map(({ status }) => status).toSorted()).toEqual([200, 409])
    const last = left[0].status === 200 ? member : owner
    expect(await last.must(`GET ${project}/members`)).toMatchObject([{ userId: last.id, role: 'owner' }])

    await using heard = await last.listen()
    await last.must(`DELETE ${project}`)
    await last
      .must(`DELETE /api/apps/removed/${ids.removed}`)
      .catch(() => owner.must(`DELETE /api/apps/removed/${ids.removed}`))
    await until(() => heard.events.some(({ event }) => event.type === 'member.changed'))
    expect(
      (await rowsOf(store)).filter(
        (row) => row.startsWith('members ') && traces(row).some((id) => [ids.projects, ids.removed].includes(id)),
      ),
    ).toEqual([])
    expect((await last.api(`GET ${project}/audit`)).status).toBe(404)
    const { json } = await vibebox(['audit', ids.projects, '--json'], host.user)
    expect(json.entries.slice(0, 3)).toMatchObject([
      { action: 'project.removed', projectName: MARK, userName: last.name },
      { action: 'member.removed' },
      { action: 'member.changed', subject: 'Member (member to owner)', userName: 'Owner' },
    ])
  })

  test("a user's app is made in their own folder and is theirs alone, and their line of builds is bounded", async () => {
    makeTurn = brief({ questions: [{ question: 'Should it start again each day?', choices: ['No', 'Yes'] }] })
    await using heard = await member.listen()
    const builds = []
    for (const user of [member, outsider]) builds.push(await user.ended(await user.order(REQUEST)))
    expect(builds).toMatchObject(Array(2).fill({ status: 'needs-input', name: 'Tally' }))
    expect(existsSync(join(host.user.HOME, '.vibebox/apps', member.id, 'tally'))).toBe(true)
    expect((await member.must('GET /api/memberships'))[builds[0].projectId]).toBe('owner')
    expect((await member.api(`GET /api/builds/${builds[1].id}`)).status).toBe(404)
    await until(() => heard.events.some(({ event }) => event.type === 'make.ended'))
    const seen = JSON.stringify([builds[0], heard.events, await member.must('GET /api/apps')])
    for (const hidden of [host.user.HOME, builds[1].id, builds[1].projectId]) expect(seen).not.toContain(hidden)

    makeTurn = hang
    const orders = Array.from({ length: MAX_BUILDS_EACH + 1 }, () =>
      member.api('POST /api/builds', { request: REQUEST }),
    )
    expect((await Promise.all(orders)).filter(({ status }) => status !== 200)).toMatchObject([{ status: 409 }])
    expect((await outsider.api('POST /api/builds', { request: REQUEST })).status).toBe(200)
    expect(desktop.calls()).toEqual([])
  })
})

test("a host's path is cut to its last name, and no other text is touched", () => {
  const settings = readSettings({ HOME: '/home/box', VIBEBOX_HOME: '/data' })
  const roots = fc.constantFrom('/data', '/home/box/.cache/vibebox', `/another/node/apps/${newId()}`)
  const names = fc.array(fc.stringMatching(/^[a-z][a-z.-]{0,8}$/), { minLength: 1, maxLength: 4 })
  const property = fc.property(roots, names, (root, below) => {
    const kept = `src/data/${below[0]} /database/${below[0]} https://example.com/data/${below[0]}`
    const shown = withoutHostPaths(settings, [{ text: `In "${[root, ...below].join('/')}": ${kept}` }])
    expect(shown).toEqual([{ text: `In "${below.at(-1)}": ${kept}` }])
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})
