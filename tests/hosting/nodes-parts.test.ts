import { afterAll, expect, test } from 'bun:test'
import websocket from '@fastify/websocket'
import fc from 'fast-check'
import Fastify from 'fastify'
import { copyQueue } from '../../src/hosting/nodes/copy-queue.ts'
import { Node } from '../../src/hosting/nodes/node.ts'
import { listNodes, move } from '../../src/hosting/nodes/operate.ts'
import { Signer } from '../../src/hosting/nodes/signer.ts'
import { wantedSeats } from '../../src/hosting/nodes/wants.ts'
import { guard } from '../../src/server/guard.ts'
import { passOn } from '../../src/server/pass-on.ts'
import { fired } from '../../src/store/cluster.ts'
import { now, openStore } from '../../src/store/store.ts'
import { TableQueue } from '../../src/store/table-queue.ts'
import { readSettings } from '../../src/system/settings.ts'
import { newUser } from '../support/cli.ts'
import { until } from '../support/daemon.ts'
import { startPostgres } from '../support/postgres.ts'
import { scratch } from '../support/scratch.ts'

const postgres = await startPostgres()
afterAll(() => postgres[Symbol.asyncDispose]())

/** A node in this process, which works on one queue and has two routes that node `b` must answer. */
async function openNode(name, databaseUrl, work = async (_job) => {}, more = {}) {
  await using stack = new AsyncDisposableStack()
  const settings = readSettings(
    newUser({
      VIBEBOX_DATABASE_URL: databaseUrl,
      VIBEBOX_SECRET: 'shared',
      VIBEBOX_NODE: name,
      VIBEBOX_TAKEOVER_SECONDS: '5',
      ...more,
    }),
  )
  const store = stack.use(await openStore(settings))
  const node = stack.use(await Node.open(settings, store))
  const app = stack.adopt(Fastify({ forceCloseConnections: true }), () => app.close())
  await app.register(websocket)
  guard(app, { settings }, () => `token of ${name}`, node)
  passOn(app, node)
  const config = { nodeOf: async () => 'b' }
  app.addContentTypeParser('text/x-stream', (_, stream, done) => done(null, stream))
  app.post('/count', { config }, async ({ body, caller }) => ({
    name,
    caller,
    bytes: (await body.toArray()).reduce((sum, part) => sum + part.length, 0),
  }))
  app.get('/socket', { config, websocket: true }, (socket, { caller }) =>
    socket.on('message', (text) =>
      `${text}` === 'end' ? socket.close(4000) : socket.send(`${name} ${caller.userId} ${text}`),
    ),
  )
  const url = await app.listen({ host: '127.0.0.1', port: 0 })
  node.whileSeated(async (seat) => {
    const queue = node.queue('test', seat.name)
    await queue.start({ atOnce: 4, work })
    await fired(seat.leaving)
    await queue.finish()
  })
  await node.join(new URL(url).port)
  await node.takeSeats()
  stack.defer(() => node.drain())
  const kept = stack.move()
  return { node, store, url, [Symbol.asyncDispose]: () => kept.disposeAsync() }
}

test.concurrent("a socket and a large body are passed on as their caller's, and a node with another secret or another's home is refused", async () => {
  const databaseUrl = await postgres.newDatabase()
  await using a = await openNode('a', databaseUrl)
  await using _b = await openNode('b', databaseUrl)
  await until(() => a.node.entries.length === 2)
  const headers = { authorization: 'Bearer token of a', 'content-type': 'text/x-stream' }
  const reply = await fetch(`${a.url}/count?odd=%22a b"`, { method: 'POST', headers, body: new Uint8Array(2 ** 23) })
  expect(await reply.json()).toEqual({ name: 'b', caller: { userId: 'operator', via: 'machine' }, bytes: 2 ** 23 })

  const socket = new WebSocket(`${a.url.replace('http', 'ws')}/socket`, { headers })
  const [heard, long] = [[], 'x'.repeat(2 ** 20)]
  socket.onopen = () => ['hello', long].forEach((text) => socket.send(text))
  socket.onmessage = ({ data }) => heard.push(data) === 2 && socket.send('end')
  const { code } = await new Promise((resolve) => (socket.onclose = resolve))
  expect([heard, code]).toEqual([['b operator hello', `b operator ${long}`], 4000])
  const refusalOf = (more) => openNode('c', databaseUrl, undefined, more).catch(String)
  expect(await refusalOf({ VIBEBOX_SECRET: 'another' })).toContain('the same VIBEBOX_SECRET')
  expect(await refusalOf({ VIBEBOX_HOME: a.node.settings.home })).toContain('is the home of node a')
  await using command = await openStore(a.node.settings)
  expect(command.node).toBe('a')
})

test.concurrent("a box's jobs keep their order and keys through its move, adoption, and a move to another seat", async () => {
  const databaseUrl = await postgres.newDatabase()
  await using box = await openStore({ home: scratch() })
  const job = (payload, more = {}) => ({ id: `shop ${payload}`, lane: 'shop main', kind: 'test', payload, ...more })
  const old = new TableQueue(box, 'test')
  await box.commit('', [], (tx) => old.add(tx, job('ended')))
  await old.start({ atOnce: 1, work: async () => {} })
  await old.finish()
  const numbers = Array.from({ length: 12 }, (_, number) => number)
  const jobs = [
    job('postponed', { notBefore: new Date(Date.now() + 3_600_000) }),
    ...numbers.map((number) => job(number)),
  ]
  await box.commit('', [], (tx) => Array.fromAsync(jobs, (each) => old.add(tx, each)))

  await using target = await openStore({ databaseUrl })
  await target.db.transaction().execute(async (tx) => {
    const common = { id: 'shop', folder: scratch(), created_at: now() }
    await tx
      .insertInto('projects')
      .values({ ...common, kind: 'code', name: 'Shop' })
      .execute()
    await tx
      .insertInto('repositories')
      .values({ ...common, project_id: 'shop' })
      .execute()
    await tx.insertInto('gitea_links').values({ id: 'shop', project_id: 'shop' }).execute()
    expect(await copyQueue(box.db, tx, databaseUrl)).toBe(13)
  })
  const [done, slow] = [[], Promise.withResolvers()]
  const workOn =
    (name) =>
    async ({ payload }) =>
      void (payload === 11 && (await slow.promise), done.push(`${name} ${payload}`))
  expect(await openNode('b', databaseUrl).catch(String)).toContain("start the first node in that box's home")
  await using a = await openNode('a', databaseUrl, workOn('a'), { VIBEBOX_HOME: scratch({ 'moved-to-postgres': '' }) })
  await using b = await openNode('b', databaseUrl, workOn('b'))
  await until(() => done.length === 11)
  const moving = move(b.store, 'shop', 'b')
  expect(await listNodes(b.store)).toMatchObject([{ projects: 1 }, { projects: 0 }])
  slow.resolve()
  await moving
  const queue = a.node.queue('test')
  const added = await a.store.commit('shop', [], async (tx) => {
    await queue.hurry(tx, 'shop postponed')
    return Array.fromAsync(['ended', 3, 'new'], (payload) => queue.add(tx, job(payload)))
  })
  await until(() => done.length === 14)
  expect([added, done]).toEqual([
    [false, false, true],
    [...numbers.map((number) => `a ${number}`), 'b postponed', 'b new'],
  ])
})

test('a signature holds for one node, method and address, once, and for a minute', () => {
  const [a, b] = [new Signer('secret', 'a'), new Signer('secret', 'b')]
  const [request, passed] = [{ method: 'GET', url: '/api/tasks/1' }, { caller: { userId: 'member', via: 'token' } }]
  const signed = a.sign('b', request, passed)
  const forged = `${Buffer.from(JSON.stringify({ caller: { userId: 'operator' }, at: Date.now() })).toString('base64url')}.${signed.split('.')[1]}`
  const refused = [
    a.check(request, signed),
    new Signer('another', 'b').check(request, signed),
    b.check({ ...request, method: 'DELETE' }, signed),
    b.check({ ...request, url: '/api/tasks/2' }, signed),
    b.check(request, forged),
    b.check(request, a.sign('b', request, passed, Date.now() - 61_000)),
  ]
  expect([refused.filter(Boolean), b.check(request, signed), b.check(request, signed)]).toEqual([[], passed, undefined])
  fc.assert(
    fc.property(fc.string(), (text) => b.check(request, text) === undefined),
    { seed: 1 },
  )
})

test('no seat is wanted from a holder that may still be at work, and none is left without one for long', () => {
  const [TAKEOVER, span] = [10, fc.constantFrom(0, 5, 11, 100)]
  const row = fc.record({
    status: fc.constantFrom('up', 'draining', 'stopped'),
    silentMs: span,
    holder: fc.constantFrom(null, 'a', 'b', 'c'),
  })
  const check = (rows, steadyMs) => {
    const named = rows.map((each, at) => ({ ...each, name: 'abc'[at], process: 'abc'[at], takeover_ms: TAKEOVER }))
    const entries = named.map((each) => ({
      ...each,
      unheldMs: named.find(({ name }) => name === each.holder)?.silentMs ?? 0,
    }))
    const live = entries.filter(({ status, silentMs }) => status === 'up' && silentMs <= TAKEOVER)
    const wishes = live.map(({ name }) => [name, wantedSeats(entries, name, steadyMs)])
    for (const [name, seats] of wishes)
      for (const seat of seats) {
        if (seat.holder !== null && seat.holder !== name)
          expect(Math.min(seat.unheldMs, steadyMs)).toBeGreaterThan(TAKEOVER)
        if (seat.name !== name) expect(live).not.toContain(seat)
      }
    for (const seat of entries)
      if (live.length > 0 && steadyMs > TAKEOVER && (seat.holder === null || seat.unheldMs > TAKEOVER))
        expect(wishes.flatMap(([, seats]) => seats)).toContain(seat)
  }
  fc.assert(fc.property(fc.tuple(row, row, row), span, check), { seed: 1, numRuns: 500 })
})
