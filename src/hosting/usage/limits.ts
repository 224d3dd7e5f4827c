// The operator's side of users' limits. `src/store/allowance.ts` checks them.
import { NotFound, refusal } from '../../contracts/errors.ts'
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import type { Allowances, Limits } from '../../contracts/hosting/usage.ts'
import type { Crew } from '../../crew/crew.ts'
import { actingAs } from '../../store/actor.ts'
import { FIRST_DEFAULTS, SUMS, thisMonth, usedOf } from '../../store/allowance.ts'
import type { Db } from '../../store/database.ts'

/** By then, work that met the old limit just before the change has stored its pause. */
const SECOND_LOOK_MS = 30_000

export async function requireInvited(db: Db, userId: string): Promise<void> {
  if (userId === OPERATOR) throw refusal('The operator has no limits, and is not billed.')
  if (!(await db.selectFrom('users').select('id').where('id', '=', userId).executeTakeFirst()))
    throw new NotFound('There is no such user.')
}

export async function readLimits(db: Db): Promise<Allowances> {
  const stored = new Map(
    (await db.selectFrom('usage_limits').selectAll().execute()).map((row) => [
      row.id,
      JSON.parse(row.limits) as Limits,
    ]),
  )
  const users = await db
    .selectFrom('users')
    .leftJoin('usage', (on) => on.onRef('usage.user_id', '=', 'users.id').on('day', '>=', `${thisMonth()}-01`))
    .select(['users.id', 'users.name', 'users.email', 'invited_by', ...SUMS])
    .where('users.id', '!=', OPERATOR)
    .groupBy(['users.id', 'users.name', 'users.email', 'invited_by'])
    .orderBy('users.name')
    .execute()
  return {
    defaults: {
      invited: stored.get('invited') ?? FIRST_DEFAULTS.invited,
      guests: stored.get('guests') ?? FIRST_DEFAULTS.guests,
    },
    users: users.map(({ id, name, email, invited_by, ...sums }) => ({
      id,
      name,
      email,
      group: (invited_by ?? OPERATOR) === OPERATOR ? 'invited' : 'guests',
      used: usedOf(sums),
      limits: stored.get(id) ?? null,
    })),
  }
}

export async function setUsersLimits(crew: Crew, userId: string, limits: Limits | null): Promise<void> {
  await requireInvited(crew.store.db, userId)
  await setLimits(crew, userId, limits)
}

/** For a user or a group. Work that a limit held then goes on. */
export async function setLimits(crew: Crew, id: string, given: Limits | null): Promise<void> {
  const limits = JSON.stringify(given)
  await crew.store.commit(id, [], async (tx) => {
    await (given
      ? tx
          .insertInto('usage_limits')
          .values({ id, limits })
          .onConflict((conflict) => conflict.column('id').doUpdateSet({ limits }))
          .execute()
      : tx.deleteFrom('usage_limits').where('id', '=', id).execute())
    await retryHeld(crew, tx)
  })
}

/** Work that is still over its limit pauses again, without a request. */
export async function retryHeld(crew: Crew, tx: Db): Promise<void> {
  const busy = tx
    .selectFrom('tasks')
    .select('project_id')
    .where('status', 'in', ['paused', 'investigating', 'implementing'])
    .union(tx.selectFrom('missions').select('project_id').where('status', 'in', ['paused', 'working']))
  for (const { project_id: projectId } of await busy.execute())
    for (const notBefore of [undefined, new Date(Date.now() + SECOND_LOOK_MS)])
      await actingAs(undefined, () => crew.enqueue(tx, { kind: 'limits.changed', projectId, payload: {}, notBefore }))
}
