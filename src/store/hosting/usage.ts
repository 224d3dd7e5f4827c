import { type Columns, type Schema, texts } from '../schema.ts'

export const AMOUNTS = [
  'requests',
  'input_tokens',
  'output_tokens',
  'cache_read_tokens',
  'cache_write_tokens',
  'cost_usd',
  'run_ms',
  'workspace_ms',
] as const
export type Amounts = Record<(typeof AMOUNTS)[number], number>

export interface UsageTables {
  /** Running totals, one row a day, user, project and model. Nothing deletes them. */
  usage: Amounts & {
    id: string
    /** In UTC. */
    day: string
    user_id: string
    /** Empty for work outside any project. Not `project_id`, by which rows go with their project. */
    project: string
    project_name: string | null
    /** Empty for time. */
    model: string
  }
  /** By user, or `default`. */
  usage_limits: { id: string; limits: string }
}

/** An integer would overflow on PostgreSQL, and a bigint comes back as text. */
const amounts: Columns = Object.fromEntries(AMOUNTS.map((name) => [name, 'double precision']))

export const USAGE: Schema = {
  usage: {
    columns: { ...texts('id day user_id project project_name model'), ...amounts },
    indexes: ['day', 'user_id day', 'project day'],
  },
  usage_limits: { columns: texts('id limits') },
}
