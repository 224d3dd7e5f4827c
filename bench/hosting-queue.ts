// What a node on PostgreSQL takes to start an agent, and what its projects cost.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client as Postgres } from 'pg'
import { PgBoss } from 'pg-boss'
import { VibeError } from '../src/contracts/errors.ts'
import { findDaemon } from '../src/server/address.ts'
import { type Client, clientOf } from '../src/server/client.ts'
import { remove } from '../src/system/files.ts'
import { INSTALL_DIR } from '../src/system/settings.ts'
import { exportOf } from '../tests/support/desk-export.ts'
import { median, residentMb } from './timing.ts'

const [WARM_UP, RUNS] = [30, 101]
const IDLE_PROJECTS = 1000
const BUSY_PROJECTS = 20
/** A busy project has a message answered and its site checked this often. */
const BUSY_EVERY_SECONDS = 5
const SPELL_SECONDS = 20

// By paths that the type checker does not follow, since the tests' code has no annotations.
const support = (name: string) => import(join(INSTALL_DIR, 'tests/support', name))
const line = (name: string, figure: string): void => console.log(`  ${name.padEnd(52)}${figure.padStart(12)}`)

interface Bench {
  api: Client
  /** The daemon's and the database's. */
  pids: [number, number]
  /** Of another database on the same server. */
  bareUrl: string
  sql<Row>(text: string): Promise<Row>
  addProjects(count: number): Promise<string[]>
  /** Resolves with the time at which the next request reaches the model. */
  asked(): Promise<number>
}

async function openBench(after: AsyncDisposableStack, flags: string[] = []): Promise<Bench> {
  const [{ startPostgres }, { scriptedModel }, { newUser }, { repository, SUMS }] = await Promise.all(
    ['postgres.ts', 'scripted-model.ts', 'cli.ts', 'repository.ts'].map(support),
  )
  const postgres = after.use(await startPostgres({ isDurable: true, flags }))
  let arrival = Promise.withResolvers<number>()
  const model = after.use(scriptedModel([], undefined, () => (arrival.resolve(performance.now()), 'Noted.')))
  const [databaseUrl, folder] = [await postgres.newDatabase(), repository(SUMS)]
  const env = newUser({ ...model.env, VIBEBOX_DATABASE_URL: databaseUrl, VIBEBOX_SECRET: crypto.randomUUID() })
  for (const path of [env.HOME, folder]) after.adopt(path, remove)
  const daemon = Bun.spawn([join(INSTALL_DIR, 'bin/vibebox'), 'serve', '--port', '0'], { env })
  after.defer(async () => void (daemon.kill(), await daemon.exited))
  await daemon.stdout.getReader().read()
  const api = clientOf((await findDaemon(join(env.HOME, '.vibebox')))!)
  const client = after.adopt(new Postgres(databaseUrl), (own) => own.end())
  await client.connect()
  return {
    api,
    pids: [daemon.pid, postgres.pid()],
    bareUrl: await postgres.newDatabase(),
    sql: async (text) => (await client.query(text)).rows?.[0],
    asked: () => (arrival = Promise.withResolvers()).promise,
    addProjects: (length) =>
      Array.fromAsync({ length }, async () => {
        const file = exportOf(folder, [], 'Product')
        await api('POST /api/desk/import', { body: { json: JSON.stringify(file) } })
        return file.projects[0]!.id
      }),
  }
}

async function chat({ api }: Bench, id: string): Promise<void> {
  const message = await api('POST /api/projects/:id/chat', { params: { id }, body: { text: 'Hello' } })
  for (let looks = 0; looks < 300; looks++) {
    await Bun.sleep(100)
    const { status, reply } = await api('GET /api/chat/:id', { params: message })
    if (status === 'answered') return
    if (status !== 'waiting') throw new VibeError('failed', `The orchestrator did not answer: ${reply}`)
  }
  throw new VibeError('failed', 'The orchestrator did not answer within half a minute.')
}

/** Gives a function that times one empty job, from `send` to its handler, with pg-boss at its quickest. */
async function openBare(after: AsyncDisposableStack, connectionString: string): Promise<() => Promise<number>> {
  const boss = after.adopt(await new PgBoss({ connectionString, useListenNotify: true }).start(), (own) => own.stop())
  await boss.createQueue('bare', { notify: true })
  let start = Promise.withResolvers<number>()
  await boss.work('bare', async () => start.resolve(performance.now()))
  return async () => {
    start = Promise.withResolvers()
    const sent = performance.now()
    await boss.send('bare', {})
    return (await start.promise) - sent
  }
}

/** True if the goal is met. */
export async function benchAgentStart(signal: AbortSignal): Promise<boolean> {
  await using after = new AsyncDisposableStack()
  const bench = await openBench(after)
  const [timeBare, projects] = [await openBare(after, bench.bareUrl), await bench.addProjects(10)]
  // Notes when pg-boss marks a job as taken. That is one commit before its handler begins.
  await bench.sql(`create unlogged table starts (at timestamptz);
    create function note() returns trigger language plpgsql as 'begin insert into starts values (clock_timestamp()); return null; end';
    create trigger note after update on pgboss.job for each row when (new.state = 'active') execute function note()`)
  const times: number[][] = []
  // The two take turns, so that a busy spell falls on both.
  for (let run = 0; run < WARM_UP + RUNS; run++) {
    signal.throwIfAborted()
    const bare = await timeBare()
    await Bun.sleep(50)
    const [asked, sent, sentAt] = [bench.asked(), performance.now(), Date.now()]
    await chat(bench, projects[run % projects.length]!)
    const { at } = await bench.sql<{ at: number }>(
      'select extract(epoch from max(at))::float8 * 1000 as at from starts',
    )
    times.push([bare, at - sentAt - 0.5, (await asked) - sent])
  }
  const [bare, job, agent] = [0, 1, 2].map((at) => median(times.slice(WARM_UP), (row) => row[at]!)[at]!) as [
    number,
    number,
    number,
  ]
  console.log(`From an event to its start, on PostgreSQL that syncs each commit (median of ${RUNS})`)
  line('A bare pg-boss job, from send to its handler', `${bare.toFixed(1)} ms`)
  line('A chat message over HTTP, until its job is marked', `${job.toFixed(1)} ms`)
  line('The same, until the first model request', `${agent.toFixed(1)} ms`)
  console.log(
    `  ${(job / bare).toFixed(2)} and ${(agent / bare).toFixed(2)} times as long; the goal for the second is at most 2`,
  )
  return agent <= 2 * bare
}

/** With its children, living and ended. */
function cpuMs(pid: number | string): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ')
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
  return [...fields.slice(11, 15).map((ticks) => 10 * Number(ticks)), ...children.map(cpuMs)].reduce((a, b) => a + b)
}

export interface Cost {
  nodeCpuMs: number
  databaseCpuMs: number
  queries: number
  bytes: number
  memoryMb: number
}

const combine = (a: Cost, b: Cost, by: (a: number, b: number, name: string) => number): Cost =>
  Object.fromEntries(
    Object.entries(a).map(([name, value]) => [name, by(value, b[name as keyof Cost], name)]),
  ) as unknown as Cost

async function read({ pids, sql }: Bench): Promise<Cost> {
  const { queries, bytes } = await sql<Pick<Cost, 'queries' | 'bytes'>>(`
    select (select sum(calls)::int from pg_stat_statements) as queries,
      (select sum(pg_total_relation_size(relid))::float8 from pg_stat_user_tables) as bytes`)
  return { nodeCpuMs: cpuMs(pids[0]), databaseCpuMs: cpuMs(pids[1]), queries, bytes, memoryMb: residentMb(pids[0]) }
}

/** CPU and queries for each second. Bytes and memory are as at the end. */
async function spell(bench: Bench, meanwhile: () => Promise<unknown>): Promise<Cost> {
  const [before, began] = [await read(bench), performance.now()]
  await meanwhile()
  const seconds = (performance.now() - began) / 1000
  return combine(await read(bench), before, (a, b, name) =>
    ['bytes', 'memoryMb'].includes(name) ? a : (a - b) / seconds,
  )
}

/** Of a node with no project, and what each project adds. A busy one's bytes are for each day. */
export async function benchProjectCost(signal: AbortSignal): Promise<Record<'node' | 'idle' | 'busy', Cost>> {
  await using after = new AsyncDisposableStack()
  const bench = await openBench(after, ['-c', 'shared_preload_libraries=pg_stat_statements'])
  await bench.sql('create extension pg_stat_statements')
  const site = after.use(Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response('ok') })).url.href
  const rest = async (): Promise<void> => (await Bun.sleep(SPELL_SECONDS * 1000), signal.throwIfAborted())
  // The first turn loads the code.
  await chat(bench, (await bench.addProjects(1))[0]!)
  await rest()
  const node = await spell(bench, rest)
  const busy = (await bench.addProjects(IDLE_PROJECTS)).slice(0, BUSY_PROJECTS)
  await rest()
  const resting = await spell(bench, rest)
  for (const id of busy)
    await bench.api('POST /api/projects/:id/monitors', {
      params: { id },
      body: { url: site + id, every: `${BUSY_EVERY_SECONDS}s` },
    })
  async function write(id: string, place: number): Promise<void> {
    const everyMs = BUSY_EVERY_SECONDS * 1000
    await Bun.sleep((place / BUSY_PROJECTS) * everyMs)
    await bench.api('POST /api/projects/:id/chat', { params: { id }, body: { text: 'Hello' } })
    await Bun.sleep((1 - place / BUSY_PROJECTS) * everyMs)
  }
  async function work(): Promise<void> {
    for (let round = 0; round < SPELL_SECONDS / BUSY_EVERY_SECONDS; round++) await Promise.all(busy.map(write))
  }
  const warm = await spell(bench, work)
  const working = await spell(bench, work)
  const costs = {
    node,
    idle: combine(resting, node, (a, b) => (a - b) / IDLE_PROJECTS),
    busy: combine(working, resting, (a, b) => (a - b) / BUSY_PROJECTS),
  }
  costs.busy.bytes = ((working.bytes - warm.bytes) / BUSY_PROJECTS / SPELL_SECONDS) * 86_400
  const titles = {
    node: 'A node with nothing to do',
    idle: `Each of ${IDLE_PROJECTS} idle projects`,
    busy: `Each of ${BUSY_PROJECTS} busy projects, with a chat turn and a check every ${BUSY_EVERY_SECONDS} s`,
  }
  for (const [name, cost] of Object.entries(costs)) {
    console.log(`\n${titles[name as keyof typeof titles]}`)
    line("The node's CPU, each second", `${cost.nodeCpuMs.toFixed(3)} ms`)
    line("The database's CPU, each second", `${cost.databaseCpuMs.toFixed(3)} ms`)
    line('Statements, each second', cost.queries.toFixed(3))
    line("The node's memory", `${cost.memoryMb.toFixed(3)} MB`)
    line(
      name === 'busy' ? 'Tables and indexes grow each day by' : 'Tables and indexes',
      `${(cost.bytes / 1024).toFixed(1)} kB`,
    )
  }
  return costs
}
