import type { HandlerInput } from '../../contracts/api.ts'
import { PAGE_ROWS } from '../../contracts/desk-limits.ts'
import type { RunCard } from '../../contracts/tasks.ts'
import type { Db } from '../../store/database.ts'
import { isOpenTo } from '../../store/members.ts'
import type { Desk } from '../desk.ts'
import { findProject } from '../records.ts'
import { inBatches } from './batches.ts'

export const roundUsd = (usd: number): number => Math.round(usd * 1e9) / 1e9

const selectRuns = (db: Db) =>
  db
    .selectFrom('task_runs')
    .innerJoin('runs', 'runs.id', 'task_runs.id')
    .innerJoin('tasks', 'tasks.id', 'task_runs.task_id')
    .select(['task_runs.id', 'task_id as taskId', 'tasks.project_id as projectId', 'number as taskNumber'])
    .select(['title as taskTitle', 'task_runs.kind', 'task_runs.engine', 'runs.status'])
    .select(['task_runs.created_at as startedAt', 'worked_ms as workedMs'])

type Spent = 'inputTokens' | 'outputTokens' | 'costUsd'

async function withSpend(db: Db, runs: Omit<RunCard, Spent>[]): Promise<RunCard[]> {
  const sums = await inBatches(runs, (batch) =>
    db
      .selectFrom('spend')
      .select(({ fn }) => [
        'run_id',
        fn.sum('input_tokens').as('input'),
        fn.sum('cache_read_tokens').as('read'),
        fn.sum('cache_write_tokens').as('written'),
        fn.sum('output_tokens').as('output'),
        fn.sum('cost_usd').as('cost'),
      ])
      .where(
        'run_id',
        'in',
        batch.map(({ id }) => id),
      )
      .groupBy('run_id')
      .execute(),
  )
  const byRun = new Map(sums.map((sum) => [sum.run_id, sum]))
  return runs.map((run) => {
    const { input = 0, read = 0, written = 0, output = 0, cost = 0 } = byRun.get(run.id) ?? {}
    // PostgreSQL gives sums as text.
    const inputTokens = Number(input) + Number(read) + Number(written)
    return { ...run, inputTokens, outputTokens: Number(output), costUsd: roundUsd(Number(cost)) }
  })
}

/** Each task's oldest comes first. */
export async function runsOfTasks(db: Db, taskIds: string[]): Promise<RunCard[]> {
  const read = (batch: string[]) => selectRuns(db).where('task_id', 'in', batch).orderBy('task_runs.id').execute()
  return withSpend(db, await inBatches(taskIds, read))
}

export async function listRuns(
  { store }: Desk,
  userId: string,
  { project, offset }: HandlerInput<'GET /api/runs'>['query'],
): Promise<RunCard[]> {
  let runs = selectRuns(store.db)
    .where(isOpenTo(userId, 'tasks.project_id'))
    .orderBy('task_runs.created_at', 'desc')
    .orderBy('task_runs.id', 'desc')
    .limit(PAGE_ROWS)
    .offset(offset)
  if (project) runs = runs.where('tasks.project_id', '=', (await findProject(store, project)).id)
  return withSpend(store.db, await runs.execute())
}
