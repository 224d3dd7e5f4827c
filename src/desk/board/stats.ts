import { sql } from 'kysely'
import type { HandlerInput } from '../../contracts/api.ts'
import type { Stats } from '../../contracts/api-desk.ts'
import { isOpenTo } from '../../store/members.ts'
import type { Desk } from '../desk.ts'
import { findProject } from '../records.ts'
import { roundUsd } from './history.ts'

type Totals = Stats['total']
type Entry = Partial<Record<keyof Totals, unknown>> & { at: string }

function sum(entries: Entry[]): Totals {
  const of = (key: keyof Totals): number => entries.reduce((total, entry) => total + Number(entry[key] ?? 0), 0)
  const tokens = { inputTokens: of('inputTokens'), outputTokens: of('outputTokens') }
  return { runs: of('runs'), workedMs: of('workedMs'), ...tokens, costUsd: roundUsd(of('costUsd')) }
}

/** The date on the daemon's own clock. */
export const dayOf = (time: Date): string =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)

export function midnight(daysAgo: number): Date {
  const today = new Date()
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo)
}

/** Tokens and cost count on the day they were spent; a run and its time count on the day it began. */
export async function readStats(
  { store }: Desk,
  userId: string,
  { project, days }: HandlerInput<'GET /api/stats'>['query'],
): Promise<Stats> {
  if (project) await findProject(store, project)
  const [since, until] = [midnight(days - 1).toISOString(), midnight(-1).toISOString()]
  const tasks = store.db
    .selectFrom('tasks')
    .where(isOpenTo(userId, 'tasks.project_id'))
    .$if(Boolean(project), (all) => all.where('project_id', '=', project!))
  const runs = tasks.innerJoin('task_runs', 'task_runs.task_id', 'tasks.id').select(['project_id', 'task_runs.engine'])
  // Some time zones begin a day at a quarter past the hour, so requests are added up by the minute and no further.
  const minute = sql<string>`substr(spend.created_at, 1, 16) || 'Z'`
  const [begun, spent, done, projects] = await Promise.all([
    runs
      .select(['task_runs.created_at as at', 'worked_ms as workedMs', sql.lit(1).as('runs')])
      .where('task_runs.created_at', '>=', since)
      .where('task_runs.created_at', '<', until)
      .execute(),
    runs
      .innerJoin('spend', 'spend.run_id', 'task_runs.id')
      .select(({ fn }) => [
        minute.as('at'),
        fn.sum(sql`input_tokens + cache_read_tokens + cache_write_tokens`).as('inputTokens'),
        fn.sum('output_tokens').as('outputTokens'),
        fn.sum('cost_usd').as('costUsd'),
      ])
      .where('spend.created_at', '>=', since)
      .where('spend.created_at', '<', until)
      .groupBy(['project_id', 'task_runs.engine', minute])
      .execute(),
    tasks
      .select(({ fn }) => fn.countAll().as('count'))
      .where('status', '=', 'done')
      .where('closed_at', '>=', since)
      .executeTakeFirstOrThrow(),
    store.db
      .selectFrom('projects')
      .select(['id', 'name'])
      .where('kind', '=', 'code')
      .where(isOpenTo(userId, 'id'))
      .orderBy('id')
      .execute(),
  ])
  const entries = [...begun, ...spent]
  const byDay = Map.groupBy(entries, ({ at }) => dayOf(new Date(at)))
  const byProject = Map.groupBy(entries, (entry) => entry.project_id)
  const period = Array.from({ length: days }, (_, index) => dayOf(midnight(days - 1 - index)))
  return {
    total: sum(entries),
    tasksDone: Number(done.count),
    days: period.map((day) => ({ day, ...sum(byDay.get(day) ?? []) })),
    projects: projects
      .filter(({ id }) => byProject.has(id))
      .map((each) => ({ ...each, ...sum(byProject.get(each.id)!) }))
      .toSorted((a, b) => b.costUsd - a.costUsd),
    engines: [...Map.groupBy(entries, ({ engine }) => engine)]
      .map(([engine, own]) => ({ engine, ...sum(own) }))
      .toSorted((a, b) => a.engine.localeCompare(b.engine)),
  }
}
