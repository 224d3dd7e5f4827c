import { afterAll, describe, expect, test } from 'bun:test'
import { join } from 'node:path'
import { sql } from 'kysely'
import { explain } from '../../src/contracts/errors.ts'
import { NO_USAGE } from '../../src/contracts/usage.ts'
import { PAGE_ENTRIES, readLog } from '../../src/desk/log.ts'
import { BossQueue } from '../../src/hosting/nodes/boss-queue.ts'
import { Boss } from '../../src/hosting/nodes/boss.ts'
import {
  answerApproval,
  awaitApproval,
  decideApproval,
  listApprovals,
  requestApproval,
  withdrawApprovals,
} from '../../src/store/approvals.ts'
import { Artifacts } from '../../src/store/artifacts.ts'
import { SCHEMA_VERSION } from '../../src/store/migrations.ts'
import { Run } from '../../src/store/run.ts'
import { addSpend, usageOf } from '../../src/store/spend.ts'
import { openStore } from '../../src/store/store.ts'
import { TableQueue } from '../../src/store/table-queue.ts'
import { Transcript } from '../../src/store/transcript.ts'
import { startPostgres } from '../support/postgres.ts'
import { scratch } from '../support/scratch.ts'
import { queueSuite } from './queue-suite.ts'

const postgres = await startPostgres()
afterAll(() => postgres[Symbol.asyncDispose]())

const note = (text) => ({ type: 'note', text })
const startWriter = (options) =>
  Bun.spawn([process.execPath, '--no-env-file', join(import.meta.dir, 'writer.ts'), JSON.stringify(options)], {
    env: {},
    stdin: 'pipe',
  })

test("a project's rows are found without reading those of the others", async () => {
  await using store = await openStore({ home: scratch() })
  const unindexed = await sql`
    select own.name from sqlite_master as own, pragma_table_info(own.name) as col
    where own.type = 'table' and col.name = 'project_id' and not exists (
      select 1 from pragma_index_list(own.name) as list, pragma_index_info(list.name) as part
      where part.seqno = 0 and part.name = 'project_id')`.execute(store.db)
  // These are found by a workspace or a device.
  expect(unindexed.rows.map(({ name }) => name).toSorted()).toEqual([
    'push_notices',
    'workspace_coders',
    'workspace_offers',
  ])
})

describe.each([
  ['SQLite', async () => ({ home: scratch() })],
  ['PostgreSQL', async () => ({ databaseUrl: await postgres.newDatabase() })],
])('%s', (_, newPlace) => {
  queueSuite(async (stack) => {
    const place = await newPlace()
    const store = stack.use(await openStore(place))
    const boss = place.databaseUrl && stack.use(await Boss.open(place.databaseUrl))
    return {
      store,
      newQueue: () => (boss ? new BossQueue(store, boss, 'test', 'seat') : new TableQueue(store, 'test')),
    }
  })

  test('a held run cannot be taken, and a released one goes to exactly one taker', async () => {
    await using store = await openStore(await newPlace())
    const run = await Run.start(store, 'test')
    await expect(Run.resume(store, run.id)).rejects.toMatchObject({ kind: 'refused' })
    await expect(Run.resume(store, 'unknown')).rejects.toMatchObject({ kind: 'usage' })
    await run.release('waiting')
    const takers = await Promise.allSettled(Array.from({ length: 5 }, () => Run.resume(store, run.id)))
    expect(takers.filter(({ status }) => status === 'fulfilled')).toHaveLength(1)
  })

  test('a holder whose lease ran out and was taken can write nothing more', async () => {
    await using store = await openStore(await newPlace())
    const stale = await Run.start(store, 'test')
    await store.db
      .updateTable('runs')
      .set({ lease_until: new Date(0).toISOString() })
      .execute()
    const fresh = await Run.resume(store, stale.id)
    await expect(requestApproval(stale, 'late', '')).rejects.toMatchObject({ kind: 'lease-lost' })
    await expect(stale.release('done')).rejects.toMatchObject({ kind: 'lease-lost' })
    expect([stale.lost.aborted, fresh.lost.aborted, await listApprovals(fresh)]).toEqual([true, false, []])
    await fresh.release('done')
  })

  test('the run of a killed process is taken over at once', async () => {
    const place = await newPlace()
    await using store = await openStore(place)
    await using holder = startWriter({ place, notes: 1, hold: true })
    const id = Buffer.from((await holder.stdout.getReader().read()).value)
      .toString()
      .trim()
    await expect(Run.resume(store, id)).rejects.toMatchObject({ kind: 'refused' })
    holder.kill('SIGKILL')
    await holder.exited
    await (await Run.resume(store, id)).release('done')
    expect((await store.eventsAfter(0)).map(({ event }) => event.status ?? event.text)).toEqual([
      'running',
      '0',
      'running',
      'done',
    ])
  })

  test('a reader that follows several processes, from their first start, misses nothing', async () => {
    const [place, notes] = [await newPlace(), 100]
    const writers = Array.from({ length: 3 }, () => startWriter({ place, notes }))
    await using store = await openStore(place)
    const read = []
    for (let writing = true; writing; await Bun.sleep(1)) {
      writing = writers.some(({ exitCode }) => exitCode === null)
      read.push(...(await store.eventsAfter(read.at(-1)?.seq ?? 0)))
    }
    expect(read.map(({ seq }) => seq)).toEqual(Array.from({ length: 3 * (notes + 1) }, (_, index) => index + 1))
    for (const events of Map.groupBy(read, ({ runId }) => runId).values())
      expect(events.slice(1).map(({ event }) => Number(event.text))).toEqual([...Array(notes).keys()])
  })

  test('events are counted past 32 bits', async () => {
    await using store = await openStore(await newPlace())
    await store.db
      .updateTable('counters')
      .set({ value: 2 ** 31 - 1 })
      .execute()
    await store.commit('run', [note('One'), note('Two')], async () => {})
    expect(await store.eventsAfter(2 ** 31)).toMatchObject([{ seq: 2 ** 31 + 1, event: note('Two') }])
  })

  test('a change that fails stores nothing, publishes nothing and leaves no gap', async () => {
    await using store = await openStore(await newPlace())
    const run = await Run.start(store, 'test')
    const heard = []
    const stopListening = store.subscribe((event) => heard.push(event))
    const failing = run.write([note('lost')], (tx) =>
      addSpend(tx, run, 'm', NO_USAGE).then(() => Promise.reject(new Error('no'))),
    )
    await expect(failing).rejects.toThrow('no')
    await run.emit(note('kept'))
    expect(heard).toEqual(await store.eventsAfter(1))
    stopListening()
    await run.emit(note('unheard'))
    expect(heard).toMatchObject([{ seq: 2, event: note('kept') }])
    expect(await usageOf(run)).toEqual(NO_USAGE)
  })

  test('a database from a newer version is refused', async () => {
    const place = await newPlace()
    await using store = await openStore(place)
    await store.db
      .updateTable('schema_version')
      .set({ version: SCHEMA_VERSION + 1 })
      .execute()
    await expect(openStore(place)).rejects.toMatchObject({
      kind: 'refused',
      message: expect.stringContaining('newer VibeBox'),
    })
  })

  test('spend adds up within its own run', async () => {
    await using store = await openStore(await newPlace())
    const [run, other] = [await Run.start(store, 'test'), await Run.start(store, 'test')]
    const usage = {
      requests: 1,
      inputTokens: 1,
      outputTokens: 2,
      cacheReadTokens: 2e9,
      cacheWriteTokens: 4,
      costUsd: 0.1,
    }
    for (const spender of [run, run, run, other]) await spender.write([], (tx) => addSpend(tx, spender, 'm', usage))
    expect(await usageOf(run)).toEqual({
      requests: 3,
      inputTokens: 3,
      outputTokens: 6,
      cacheReadTokens: 6e9,
      cacheWriteTokens: 12,
      costUsd: 0.3,
    })
  })

  test('a transcript comes back as it was, odd characters and unfinished calls included', async () => {
    await using store = await openStore(await newPlace())
    const run = await Run.start(store, 'test')
    const written = await Transcript.load(run, 'main')
    const calls = ['ended', 'begun', 'waiting'].map((id) => ({
      type: 'tool_use',
      id,
      name: 'read',
      input: { path: '語\0\uD83D' },
    }))
    await written.append({ role: 'assistant', content: calls, details: { tokens: 9 } })
    const [reply] = written.entries
    const result = { status: 'ok', content: '\0' }
    for (const call of calls) await written.startCall(reply, call, '')
    await written.endCall(reply, calls[0], result)
    await written.suspendCall(reply, calls[2], 'approval')

    const loaded = await Transcript.load(run, 'main')
    expect(loaded.entries).toEqual(written.entries)
    expect(calls.map((call) => loaded.resultOf(reply, call))).toStrictEqual([result, null, undefined])
    expect((await Transcript.load(run, 'other')).entries).toEqual([])
  })

  test('of answers and a withdrawal that race, one counts, and a waiter in another process hears it', async () => {
    const place = await newPlace()
    await using store = await openStore(place)
    await using other = await openStore(place)
    const run = await Run.start(store, 'test')
    const [raced, withdrawn] = [await requestApproval(run, 'a', ''), await requestApproval(run, 'b', '')]
    const heard = [raced, withdrawn].map((approval) => awaitApproval({ store: other }, approval, run.lost))
    await run.release('waiting')
    const answer = (id, approved) => answerApproval(store, id, { approved, answers: [], note: '' })
    const [yes, no] = await Promise.allSettled([answer(raced.id, true), answer(raced.id, false)])
    expect([yes.status, no.status].toSorted()).toEqual(['fulfilled', 'rejected'])
    await Promise.all([
      withdrawApprovals(store, run.id, raced.id),
      ...[1, 2].map(() => withdrawApprovals(store, run.id)),
    ])
    await expect(answer(withdrawn.id, true)).rejects.toMatchObject({ kind: 'refused' })
    const status = yes.status === 'fulfilled' ? 'approved' : 'denied'
    expect((await Promise.all(heard)).map((approval) => approval?.status)).toEqual([status, undefined])
    const types = (await store.eventsAfter(0)).map(({ event }) => event.type)
    expect(types.slice(types.lastIndexOf('run.status') + 1)).toEqual(['approval.decided', 'approval.withdrawn'])
  })

  test('a log is paged both ways with no gap, and holds only its own entries', async () => {
    await using store = await openStore(await newPlace())
    const [run, other] = [await Run.start(store, 'test'), await Run.start(store, 'test')]
    const texts = Array.from({ length: 2 * PAGE_ENTRIES }, (_, index) => `${index} "type":"note"`)
    await run.write(
      texts.flatMap((text) => [note(text), { type: 'picture.taken', path: text }]),
      async () => {},
    )
    await other.emit(note('other'))
    const read = (page) => readLog({ store }, run.id, page)
    const last = await read({})
    const first = await read({ before: last.entries[0].seq })
    expect([...first.entries, ...last.entries].map(({ event }) => event.text)).toEqual(texts)
    expect([first.hasEarlier, first.hasLater, last.hasEarlier, last.hasLater]).toEqual([false, true, true, false])
    expect([await read({ after: 0 }), await read({ after: first.entries.at(-1).seq })]).toEqual([first, last])
    await expect(readLog({ store }, 'none', {})).rejects.toThrow('no such run')
  })

  test('a subject is asked about once, and artifacts are named relative to their folder', async () => {
    await using store = await openStore(await newPlace())
    const run = await Run.start(store, 'test')
    const { id } = await requestApproval(run, 'network', 'Why')
    await decideApproval(run, id, true)
    expect(await requestApproval(run, 'network', 'Again')).toMatchObject({ id, status: 'approved' })
    const artifacts = new Artifacts(run, scratch())
    await artifacts.record(artifacts.pathFor('screenshots', 'a.png'))
    expect(await store.db.selectFrom('artifacts').selectAll().execute()).toMatchObject([
      { kind: 'screenshots', path: 'screenshots/a.png' },
    ])
  })
})

test('a full SQLite database is reported as a full disk, and works again once there is room', async () => {
  await using store = await openStore({ home: scratch() })
  const run = await Run.start(store, 'test')
  await sql`pragma max_page_count = 1`.execute(store.db)
  await expect(run.emit(note('x'.repeat(100_000))).catch(explain)).resolves.toMatchObject({ kind: 'disk-full' })
  await sql`pragma max_page_count = 100000`.execute(store.db)
  await run.emit(note('x'.repeat(100_000)))
  expect(await store.eventsAfter(0)).toHaveLength(2)
})

test('a PostgreSQL database that cannot be opened is reported without its password', async () => {
  const databaseUrl = `${await postgres.newDatabase()}_missing`.replace('@', ':made-up-password@')
  const { message } = await openStore({ databaseUrl }).catch(explain)
  expect(message).toMatch(/VIBEBOX_DATABASE_URL.*does not exist/)
  expect(message).not.toContain('made-up-password')
})
