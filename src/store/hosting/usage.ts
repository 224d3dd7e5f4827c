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
  /** By user, or for a `Group`. */
  usage_limits: { id: string; limits: string }
  /** One for each of Stripe's meters, of a user who has a customer. */
  stripe_accounts: {
    id: string
    user_id: string
    meter: string
    customer: string
    /** What is unsent is the usage from the day `since` on, less `counted`. */
    since: string
    counted: number
    /** The event that Stripe has not confirmed, as JSON. */
    event: string | null
    sent_at: string
    problem: string | null
  }
}

/** An integer would overflow on PostgreSQL, and a sum of bigints comes back as text. */
const amounts: Columns = Object.fromEntries(AMOUNTS.map((name) => [name, 'double precision']))

export const USAGE: Schema = {
  usage: {
    columns: { ...texts('id day user_id project project_name model'), ...amounts },
    indexes: ['day', 'user_id day', 'project day'],
  },
  usage_limits: { columns: texts('id limits') },
  stripe_accounts: {
    columns: { ...texts('id user_id meter customer since event sent_at problem'), counted: 'double precision' },
    indexes: ['unique customer meter'],
  },
}
