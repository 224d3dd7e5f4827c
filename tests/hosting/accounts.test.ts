import { afterAll, beforeAll, describe, expect, test } from 'bun:test'
import { join } from 'node:path'
import { ACCOUNTS_ROUTES } from '../../src/contracts/hosting/accounts.ts'
import { attempt, MOST_WRONG } from '../../src/hosting/accounts/attempts.ts'
import { openStore } from '../../src/store/store.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { openCluster } from '../support/cluster.ts'
import { startDaemon } from '../support/daemon.ts'
import { codeIn, PASSWORD, userAt } from '../support/hosted.ts'
import { repository, SUMS } from '../support/repository.ts'

/** Only ever a header's value: the daemons are reached on loopback, as a proxy would reach them. */
const PUBLIC = 'https://box.example.com'
const PAST = '2020-01-01T00:00:00.000Z'
const CALLS_A_MINUTE = 80

const BOXES = {
  async 'one box on SQLite'() {
    const user = newUser({ VIBEBOX_URL: PUBLIC, VIBEBOX_RATE_LIMIT: `${CALLS_A_MINUTE}` })
    const daemon = await startDaemon(user)
    return { nodes: [daemon, daemon], home: join(user.HOME, '.vibebox'), [Symbol.asyncDispose]: () => daemon.end() }
  },
  'two nodes on PostgreSQL': () => openCluster({ VIBEBOX_URL: PUBLIC, VIBEBOX_RATE_LIMIT: `${CALLS_A_MINUTE}` }),
}

async function socketOf({ url, token }) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/events`, ['vibebox', `token.${token}`])
  await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }))
  return { socket, closed: new Promise((onclose) => Object.assign(socket, { onclose })) }
}

describe.each(Object.keys(BOXES))('%s', (kind) => {
  let box, store, a, b, machine, stranger, operator, member, project
  const secrets = [PASSWORD]
  const kept = (secret) => (secrets.push(secret), secret)
  /** What the first node gives out is taken to the second. */
  const link = async (user, route, body?) => kept(codeIn((await user.must(route, body)).url))
  const as = ({ token }, node = a) => userAt(node.url, kept(token))
  const status = async (user, route = 'GET /api/me', body?) => (await user.api(route, body)).status
  const account = (code, name) => ({ code, name, email: `${name}@example.com`, password: PASSWORD })
  const paired = async (user) =>
    as(await stranger.must('POST /sign-in', { code: await link(user, 'POST /api/me/pairings') }))
  const signIn = (email, password, from = '192.0.2.1', node = b) =>
    fetch(`${node.url}/auth/sessions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-forwarded-for': from, 'user-agent': 'iPhone Safari/1' },
      body: JSON.stringify({ email, password }),
    })

  beforeAll(async () => {
    box = await BOXES[kind]()
    ;[a, b] = box.nodes
    ;[machine, stranger, store] = [as(a), userAt(b.url), await openStore(box)]
  }, 120_000)
  afterAll(() => Promise.all([store[Symbol.asyncDispose](), box[Symbol.asyncDispose]()]))

  test('a race makes one first owner, and nobody else gets in without an invitation', async () => {
    const [one, two, old] = await Promise.all([a, b, a].map((node) => as(node, node).must('POST /api/owner-links')))
    expect(one.url).toStartWith(`${PUBLIC}/join#`)
    await store.db.updateTable('codes').set({ expires_at: PAST }).where('id', '=', old.id).execute()
    for (const code of ['', 'guessed', codeIn(old.url), await link(machine, 'POST /api/me/pairings')])
      expect(await status(stranger, 'POST /auth/accounts', account(code, 'owner'))).toBe(404)
    const short = await stranger.api('POST /auth/accounts', { ...account(codeIn(one.url), 'owner'), password: 'short' })
    expect(short.body.message).toBe('password must be at least 10 characters.')
    expect(await stranger.must('GET /auth/state')).toMatchObject({ isHosted: true, hasAccounts: false })

    const raced = await Promise.all([
      userAt(b.url).api('POST /auth/accounts', account(kept(codeIn(one.url)), 'owner')),
      userAt(a.url).api('POST /auth/accounts', account(kept(codeIn(two.url)), 'second')),
    ])
    expect(raced.map((reply) => reply.status).toSorted()).toEqual([200, 404])
    operator = as(raced.find((reply) => reply.status === 200).body)
    expect(await operator.must('GET /api/users')).toMatchObject([{ id: 'operator', isOperator: true }])
    for (const route of ['POST /api/owner-links', 'POST /api/users/operator/reset-links'])
      expect(await status(operator, route)).toBe(403)
    expect(await status(operator, 'PATCH /api/users/operator', { isDisabled: true })).toBe(409)
  })

  test('an invitation gives its role once, to a new account or an old one, while its giver is an owner', async () => {
    project = (await machine.must('POST /api/projects', { folder: repository(SUMS), name: 'Shop' })).id
    const invitations = `/api/projects/${project}/invitations`
    const invite = (role, by = operator) => link(by, `POST ${invitations}`, { role })
    const code = await invite('viewer')
    expect((await stranger.must('POST /auth/offers', { code })).project).toEqual({ name: 'Shop', role: 'viewer' })
    const { email } = await operator.must('GET /api/me')
    expect(await status(stranger, 'POST /auth/accounts', { ...account(code, 'x'), email: email.toUpperCase() })).toBe(
      409,
    )
    expect(await status(operator, 'POST /api/me/invitations', { code })).toBe(409)
    member = as(await stranger.must('POST /auth/accounts', account(code, 'member')))
    member.id = (await member.must('GET /api/me')).id
    expect(await status(stranger, 'POST /auth/accounts', account(code, 'again'))).toBe(404)
    expect(await status(member, `GET /api/projects/${project}`)).toBe(200)
    for (const route of [`POST ${invitations}`, 'POST /api/invitations', 'POST /api/sign-in-links'])
      expect(await status(member, route, { role: 'viewer' })).toBe(403)

    await as(member, b).must('POST /api/me/invitations', { code: await invite('owner') })
    const [revoked, orphaned] = [await invite('member', member), await invite('member', member)]
    const outer = await operator.must('POST /api/invitations', { note: 'A colleague' })
    expect(await status(member, `DELETE ${invitations}/${outer.id}`)).toBe(404)
    const open = await member.must(`GET ${invitations}`)
    expect(open).toMatchObject([{ invitedBy: 'member' }, { invitedBy: 'member' }])
    await member.must(`DELETE ${invitations}/${open[1].id}`)
    expect(await status(stranger, 'POST /auth/offers', { code: revoked })).toBe(404)
    expect(await status(stranger, 'POST /auth/offers', { code: orphaned })).toBe(200)
    await store.db.updateTable('members').set({ role: 'member' }).execute()
    expect(await status(stranger, 'POST /auth/accounts', account(orphaned, 'late'))).toBe(404)
    expect(await operator.must('GET /api/users')).toHaveLength(2)
  })

  test('a password and a pairing link each make a device, which ends by hand, by age or with the password', async () => {
    const phone = as(await (await signIn('Member@example.com', PASSWORD, '203.0.113.9, 192.0.2.7')).json())
    expect((await phone.must('GET /api/me/sessions'))[0]).toMatchObject({
      device: 'Safari on iPhone',
      address: '192.0.2.7',
      isCurrent: true,
    })
    const code = await link(member, 'POST /api/me/pairings')
    const twice = await Promise.all([a, b].map(({ url }) => userAt(url).api('POST /sign-in', { code })))
    expect(twice.map((reply) => reply.status).toSorted()).toEqual([200, 404])
    const tablet = as(twice.find((reply) => reply.status === 200).body)
    const idOf = async (user) => (await user.must('GET /api/me/sessions')).find((each) => each.isCurrent).id
    expect(await status(operator, `DELETE /api/me/sessions/${await idOf(tablet)}`)).toBe(404)
    const [ending, staying] = [await socketOf(tablet), await socketOf(member)]
    await member.must(`DELETE /api/me/sessions/${await idOf(tablet)}`)
    await ending.closed
    expect([await status(as(tablet, b)), staying.socket.readyState]).toEqual([401, WebSocket.OPEN])
    staying.socket.close()

    const idle = await paired(member)
    await store.db
      .updateTable('sessions')
      .set({ expires_at: PAST })
      .where('id', '=', await idOf(idle))
      .execute()
    expect(await status(idle)).toBe(401)

    const password = kept('another long password')
    expect(await status(member, 'PUT /api/me/password', { current: 'not it', password })).toBe(403)
    const spare = await link(phone, 'POST /api/me/pairings')
    await as(member, b).must('PUT /api/me/password', { current: PASSWORD, password })
    expect([await status(phone), await status(member)]).toEqual([401, 200])
    expect(await status(stranger, 'POST /sign-in', { code: spare })).toBe(404)
    expect((await signIn('member@example.com', password)).status).toBe(200)
  })

  test('an API token works until it expires or is revoked, and manages no account', async () => {
    const [made, old] = await Promise.all(
      [{}, { days: 1 }].map((more) => operator.must('POST /api/me/tokens', { name: 'Script', ...more })),
    )
    const script = as(made, b)
    expect(await script.must('GET /api/projects')).toMatchObject([{ name: 'Shop' }])
    const listed = await operator.must('GET /api/me/tokens')
    expect(listed.filter(({ usedAt }) => usedAt)).toMatchObject([{ id: made.id, expiresAt: null }])
    expect(JSON.stringify(listed)).not.toContain(made.token)
    const managing = Object.keys(ACCOUNTS_ROUTES).filter((route) => route.includes(' /api/') && route !== 'GET /api/me')
    for (const route of [...managing, 'POST /api/sign-in-links'])
      expect([route, await status(script, route.replace(':id', project))]).toEqual([route, 403])
    await store.db.updateTable('api_tokens').set({ expires_at: PAST }).where('id', '=', old.id).execute()
    expect(await status(member, `DELETE /api/me/tokens/${made.id}`)).toBe(404)
    await operator.must(`DELETE /api/me/tokens/${made.id}`)
    expect([await status(script), await status(as(old))]).toEqual([401, 401])
  })

  test('a reset link, and disabling, end all that the user had, on every node', async () => {
    const script = as(await member.must('POST /api/me/tokens', { name: 'Script' }))
    const replaced = await link(operator, `POST /api/users/${member.id}/reset-links`)
    const code = await link(operator, `POST /api/users/${member.id}/reset-links`)
    expect(await status(stranger, 'POST /auth/resets', { code: replaced, password: PASSWORD })).toBe(404)
    const back = as(await stranger.must('POST /auth/resets', { code, password: PASSWORD }))
    expect([await status(member), await status(script), await status(back)]).toEqual([401, 401, 200])

    const second = as(await back.must('POST /api/me/tokens', { name: 'Script' }), b)
    const pairing = await link(back, 'POST /api/me/pairings')
    const sockets = await Promise.all([back, second].map(socketOf))
    await operator.must(`PATCH /api/users/${member.id}`, { isDisabled: true })
    expect((await signIn('member@example.com', PASSWORD)).status).toBe(403)
    await Promise.all(sockets.map(({ closed }) => closed))
    await operator.must(`PATCH /api/users/${member.id}`, { isDisabled: false })
    expect([await status(back), await status(second)]).toEqual([401, 401])
    expect(await status(stranger, 'POST /sign-in', { code: pairing })).toBe(404)
    member = as(await (await signIn('member@example.com', PASSWORD)).json())
  })

  test('wrong passwords are limited by address and by account, but not where the user is signed in', async () => {
    const email = 'member@example.com'
    const wrong = (to, from) => attempt(store.db, to, from, () => Promise.reject('wrong')).catch((error) => error)
    const many = (count, one) => Promise.all(Array.from({ length: count }, (_, index) => one(index)))
    const tried = async (...given) => (await many(...given)).filter((result) => result === 'wrong').length
    expect(await tried(30, (index) => wrong(email, `2001:db8::${index}`))).toBe(MOST_WRONG.pair)
    const refused = await signIn(email, PASSWORD, '2001:db8::ffff')
    expect([refused.status, Number(refused.headers.get('retry-after')) > 500]).toEqual([429, true])
    expect((await signIn(email, 'a mistake', '198.51.100.200')).status).toBe(401)

    expect(await tried(50, (index) => wrong(email, `198.51.100.${index}`))).toBe(
      MOST_WRONG.account - MOST_WRONG.pair - 1,
    )
    expect((await signIn(email, PASSWORD, '198.51.100.201', a)).status).toBe(429)
    expect((await signIn(email, PASSWORD)).status).toBe(200)
    expect(await tried(105, (index) => wrong(`${index}@example.com`, '198.51.100.202'))).toBe(MOST_WRONG.address)
    await store.db.updateTable('attempts').set({ ends_at: PAST }).execute()
    expect(await wrong(email, '198.51.100.202')).toBe('wrong')
  })

  test('no password, code or token is stored as it is', async () => {
    const tables = ['users', 'logins', 'sessions', 'api_tokens', 'codes', 'attempts', 'events']
    const stored = JSON.stringify(
      await Promise.all(tables.map((table) => store.db.selectFrom(table).selectAll().execute())),
    )
    expect(stored).toContain('member@example.com')
    expect(secrets.filter((secret) => stored.includes(secret))).toEqual([])
  })

  if (!kind.includes('SQLite')) return

  test("Desk's commands work from elsewhere with a token", async () => {
    const { token } = await member.must('POST /api/me/tokens', { name: 'Laptop' })
    const user = newUser({ VIBEBOX_SERVER: a.url, VIBEBOX_TOKEN: token })
    const add = (env) => vibebox(['task', 'add', 'Shop', 'From afar', '--json'], { ...user, ...env })
    const [added, refused] = await Promise.all([add({}), add({ VIBEBOX_TOKEN: 'vbt_revoked' })])
    expect((await operator.must(`GET /api/tasks/${added.json.id}`)).title).toBe('From afar')
    expect([refused.code, refused.json.message]).toEqual([2, expect.stringContaining('does not take VIBEBOX_TOKEN')])
    expect(await Bun.file(join(user.HOME, '.vibebox/daemon.lock')).exists()).toBe(false)
  })

  test('a user who calls too often is told when to come back, and holds nobody else up', async () => {
    const replies = await Promise.all(Array.from({ length: 2 * CALLS_A_MINUTE + 1 }, () => member.api('GET /api/me')))
    expect(Number(replies.find((reply) => reply.status === 429).headers.get('retry-after'))).toBeWithin(1, 61)
    expect(await status(machine)).toBe(200)
    expect(await status(operator)).toBe(200)
  })
})
