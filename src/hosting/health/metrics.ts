// No label holds a user, a project or a path, so their number is fixed.
import { Counter, Gauge, Histogram, Registry } from 'prom-client'
import { NodeState } from '../../contracts/hosting/nodes.ts'
import { thisMonth } from '../../store/allowance.ts'
import { AMOUNTS, type Amounts } from '../../store/hosting/usage.ts'
import type { Hosting, Part } from '../hosting.ts'
import { listNodes } from '../nodes/operate.ts'
import { openIdes } from '../workspaces/ides.ts'
import { type Check, CHECKS, openReadiness } from './readiness.ts'

const BUCKETS_SECONDS = [0.005, 0.025, 0.1, 0.5, 2.5, 10]

type Sample = [labels: Record<string, string>, value: unknown]

export interface Metrics extends Part {
  /** Takes the route's pattern. */
  observe(route: string, status: number, seconds: number): void
  render(): Promise<{ type: string; text: string }>
}

const each = (label: string, values: object): Sample[] =>
  Object.entries(values).map(([name, value]) => [{ [label]: name }, value])

export async function openMetrics(hosting: Hosting): Promise<Metrics> {
  const { crew, store } = hosting
  const { db } = store
  const registry = new Registry()
  const readers: (() => Promise<void>)[] = []
  function read(name: string, help: string, labelNames: string[], samples: () => Promise<Sample[]> | Sample[]): void {
    const metric = new (name.endsWith('_total') ? Counter : Gauge)({ name, help, labelNames, registers: [registry] })
    readers.push(async () => {
      const found = await samples()
      metric.reset()
      for (const [labels, value] of found) metric.inc(labels, Number(value))
    })
  }
  let failing: Check[] = []
  /** These are the same on every node, and are left out while the database is away. */
  const readShared: typeof read = (name, help, labels, samples) =>
    read(name, help, labels, () => (failing.includes('database') ? [] : samples()))
  const counted = (table: 'runs' | 'tasks' | 'jobs', statuses: string[]) => async () => {
    const rows = await db
      .selectFrom(table)
      .select(({ fn }) => ['status', fn.countAll().as('count')])
      .where('status', 'in', statuses as never[])
      .groupBy('status')
      .execute()
    return statuses.map((status): Sample => [{ status }, rows.find((row) => row.status === status)?.count ?? 0])
  }

  read('vibebox_check_failing', 'Whether a check of /readyz fails', ['check'], () =>
    CHECKS.map((check) => [{ check }, failing.includes(check)]),
  )
  read('process_resident_memory_bytes', "The daemon's memory", [], () => [[{}, process.memoryUsage.rss()]])
  read('process_cpu_seconds_total', "The daemon's processor time", [], () => {
    const { user, system } = process.cpuUsage()
    return [[{}, (user + system) / 1e6]]
  })
  read('vibebox_workspaces_awake', 'Workspaces that are awake on this node', [], async () => [
    [{}, (await hosting.use(openIdes)).awakeCount],
  ])
  readShared('vibebox_queue_jobs', "Crew's jobs", ['queue', 'state'], async () =>
    Object.entries(await crew.depths()).flatMap(([queue, depth]) =>
      each('state', depth).map(([labels, value]): Sample => [{ queue, ...labels }, value]),
    ),
  )
  readShared('vibebox_runs', 'Runs, in every room', ['status'], counted('runs', ['running']))
  readShared(
    'vibebox_tasks',
    "Desk's tasks",
    ['status'],
    counted('tasks', ['queued', 'investigating', 'implementing', 'judging', 'waiting', 'paused']),
  )
  readShared('vibebox_builds', "Make's builds", ['status'], counted('jobs', ['queued', 'running']))
  readShared('vibebox_nodes', 'Nodes of this database', ['state'], async () => {
    const nodes = await listNodes(store)
    return NodeState.options.map((state): Sample => [{ state }, nodes.filter((node) => node.state === state).length])
  })
  let used: Partial<Amounts> = {}
  readShared('vibebox_tokens_total', 'Tokens this month', ['kind'], () =>
    each('kind', {
      input: used.input_tokens,
      output: used.output_tokens,
      cache_read: used.cache_read_tokens,
      cache_write: used.cache_write_tokens,
    }),
  )
  readShared('vibebox_cost_dollars_total', 'What models have cost this month', [], () => [[{}, used.cost_usd]])
  readShared('vibebox_work_seconds_total', 'Metered time this month', ['kind'], () =>
    each('kind', { run: used.run_ms! / 1000, workspace: used.workspace_ms! / 1000 }),
  )

  const requests = new Histogram({
    name: 'vibebox_request_seconds',
    help: 'Requests to this node since its first scrape',
    labelNames: ['route', 'status'],
    buckets: BUCKETS_SECONDS,
    registers: [registry],
  })
  return {
    observe: (route, status, seconds) => requests.observe({ route, status: `${Math.floor(status / 100)}xx` }, seconds),
    async render() {
      failing = await (await hosting.use(openReadiness)).failing()
      if (!failing.includes('database'))
        used = await db
          .selectFrom('usage')
          .select(({ fn }) => AMOUNTS.map((name) => fn.sum<number>(name).as(name)))
          .where('day', '>=', `${thisMonth()}-01`)
          .executeTakeFirstOrThrow()
      for (const reader of readers) await reader()
      return { type: registry.contentType, text: await registry.metrics() }
    },
  }
}
