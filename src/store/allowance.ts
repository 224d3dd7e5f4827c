// What a user may use in a month.
import { type RawBuilder, sql } from 'kysely'
import { VibeError } from '../contracts/errors.ts'
import { OPERATOR } from '../contracts/hosting/caller.ts'
import type { Group, Limits, Used } from '../contracts/hosting/usage.ts'
import type { Db } from './database.ts'
import { isDisabled } from './members.ts'
import { now } from './store.ts'

export const HOUR_MS = 3_600_000
/** Until the operator, whose key they spend, sets others. */
export const FIRST_DEFAULTS: Record<Group, Limits> = {
  // Tokens are limited too, since a subscription or a local model has no price.
  invited: { costUsd: 10, tokens: 20_000_000, runHours: 20, workspaceHours: 100 },
  // Any user can bring in any number of these, so any allowance would be an endless one.
  guests: { costUsd: 0, tokens: 20_000_000, runHours: 20, workspaceHours: 0 },
}

const NOTHING: Limits = { costUsd: 0, tokens: 0, runHours: 0, workspaceHours: 0 }

const count = (amount: number, unit: string): string =>
  `${amount.toLocaleString('en-GB')} ${unit}${amount === 1 ? '' : 's'}`
const IN_WORDS: Record<keyof Limits, (amount: number) => string> = {
  costUsd: (amount) => `$${amount.toLocaleString('en-GB', { minimumFractionDigits: 2, maximumFractionDigits: 4 })}`,
  tokens: (amount) => count(amount, 'token'),
  runHours: (amount) => `${count(amount, 'hour')} of run time`,
  workspaceHours: (amount) => `${count(amount, 'hour')} in the IDE`,
}
const NEEDS = { model: ['costUsd', 'tokens', 'runHours'], workspace: ['workspaceHours'] } as const

/** Selects `Used` from the table `usage`, for `usedOf`. */
export const SUMS = [
  sql<number | null>`sum(cost_usd)`.as('costUsd'),
  sql<number | null>`sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens)`.as('tokens'),
  sql<number | null>`sum(run_ms) / ${sql.lit(HOUR_MS)}`.as('runHours'),
  sql<number | null>`sum(workspace_ms) / ${sql.lit(HOUR_MS)}`.as('workspaceHours'),
] as const

export const usedOf = (sums: Partial<Limits> = {}): Used => ({
  costUsd: Math.round((sums.costUsd ?? 0) * 1e9) / 1e9,
  tokens: sums.tokens ?? 0,
  runHours: sums.runHours ?? 0,
  workspaceHours: sums.workspaceHours ?? 0,
})

export const thisMonth = (): string => now().slice(0, 7)

export function nextMonth(): Date {
  const today = new Date()
  return new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1))
}

/** A limit of zero, which is a guest's, was never reached, and next month it is the same. */
const whyHeld = (whose: string, measure: keyof Limits, amount: number): string =>
  amount === 0
    ? `${whose} is not allowed to use ${measure === 'workspaceHours' ? 'the IDE' : 'the model'} yet. Nothing is lost: the work can go on when the operator allows it.`
    : `${whose} has reached the monthly limit of ${IN_WORDS[measure](amount)}. Nothing is lost: the work can go on when the operator raises the limit, or next month.`

export class OverLimit extends VibeError {
  readonly until = nextMonth()

  /** With no limit named, the account is disabled. */
  constructor(whose: string | null, limit?: [measure: keyof Limits, amount: number]) {
    super(
      'refused',
      limit
        ? whyHeld(whose ?? 'This account', ...limit)
        : `The account of ${whose} is disabled. Nothing is lost: the work can go on when it is enabled, or when someone else resumes it.`,
    )
  }
}

const storedFor = (id: unknown): RawBuilder<string | null> =>
  sql`(select limits from usage_limits where usage_limits.id = ${id})`
const defaultOf = (group: Group): RawBuilder<string> =>
  sql`coalesce(${storedFor(group)}, ${JSON.stringify(FIRST_DEFAULTS[group])})`

/** As JSON: the user's own limits, or else the default of their group. A disabled user may use nothing. */
export const storedLimits = (userId: unknown): RawBuilder<string> => sql`
  coalesce(case when ${isDisabled(userId)} then ${JSON.stringify(NOTHING)} end, ${storedFor(userId)}, case
    when exists (select 1 from users where users.id = ${userId} and invited_by <> ${OPERATOR}) then ${defaultOf('guests')}
    else ${defaultOf('invited')} end)`

export const limitsModel = (limits: Limits): boolean => NEEDS.model.some((name) => limits[name] !== null)

export async function readAllowance(
  db: Db,
  userId: string,
): Promise<{ name: string | null; limits: Limits; used: Used }> {
  const row = await db
    .selectFrom('usage')
    .select([
      ...SUMS,
      storedLimits(userId).as('limits'),
      db.selectFrom('users').select('name').where('users.id', '=', userId).as('name'),
    ])
    .where('user_id', '=', userId)
    .where('day', '>=', `${thisMonth()}-01`)
    .executeTakeFirstOrThrow()
  return { name: row.name, limits: JSON.parse(row.limits), used: usedOf(row) }
}

/** The limit that keeps the user from a model or a workspace, if one does. Below the limits it takes one query. */
export async function limitReached(db: Db, userId: string, need: keyof typeof NEEDS): Promise<OverLimit | undefined> {
  if (userId === OPERATOR) return undefined
  const { name, limits, used } = await readAllowance(db, userId)
  const reached = NEEDS[need].find((each) => used[each] >= (limits[each] ?? Infinity))
  if (!reached) return undefined
  const disabled = await db
    .selectFrom('users')
    .select('id')
    .where('id', '=', userId)
    .where(isDisabled(userId))
    .execute()
  return new OverLimit(name, disabled.length > 0 ? undefined : [reached, limits[reached]!])
}

export async function requireAllowance(db: Db, userId: string, need: keyof typeof NEEDS): Promise<void> {
  const over = await limitReached(db, userId, need)
  if (over) throw over
}
