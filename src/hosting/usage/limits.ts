// The operator's side of users' limits. `src/store/allowance.ts` checks them.
import { NotFound, refusal } from '../../contracts/errors.ts'
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import type { Allowances, Limits } from '../../contracts/hosting/usage.ts'
import type { Crew } from '../../crew/crew.ts'
import { actingAs } from '../../store/actor.ts'
import { DEFAULT, parseLimits, SUMS, thisMonth, usedOf } from '../../store/allowance.ts'
import type { Db } from '../../store/database.ts'

/** By then, work that met the old limit just before the change has stored its pause. */
const SECOND_LOOK_MS = 30_000

export async function requireInvited(db: Db, userId: string): Promise<void> {
  if (userId === OPERATOR) throw refusal('The operator has no limits, and is not billed.')
  if (!(await db.selectFrom('users').select('id').where('id', '=', userId).executeTakeFirst()))
    throw new NotFound('There is no such user.')
}

export async function readLimits(db: Db): Promise<Allowances> {
  const stored = new Map((await db.selectFrom('usage_limits').selectAll().execute()).map((row) => [row.id, row.limits]))
  const users = await db
    .selectFrom('users')
    .leftJoin('usage', (on) => on.onRef('usage.user_id', '=', 'users.id').on('day', '>=', `${thisMonth()}-01`))
    .select(['users.id', 'users.name', 'users.email', ...SUMS])
    .where('users.id', '!=', OPERATOR)
    .groupBy(['users.id', 'users.name', 'users.email'])
    .orderBy('users.name')
    .execute()
  return {
    default: parseLimits(stored.get(DEFAULT)),
    users: users.map(({ id, name, email, ...sums }) => ({
      id,
      name,
      email,
      used: usedOf(sums),
      limits: stored.has(id) ? parseLimits(stored.get(id)) : null,
    })),
  }
}

/** For a user, or else for all who have none of their own. Work that a limit held then goes on. */
export async function setLimits(crew: Crew, userId: string | undefined, given: Limits | null): Promise<void> {
  const { store } = crew
  if (userId !== undefined) await requireInvited(store.db, userId)
  const [id, limits] = [userId ?? DEFAULT, JSON.stringify(given)]
  await store.commit(id, [], async (tx) => {
    await (given
      ? tx
          .insertInto('usage_limits')
          .values({ id, limits })
          .onConflict((conflict) => conflict.column('id').doUpdateSet({ limits }))
          .execute()
      : tx.deleteFrom('usage_limits').where('id', '=', id).execute())
    const busy = tx
      .selectFrom('tasks')
      .select('project_id')
      .where('status', 'in', ['paused', 'investigating', 'implementing'])
      .union(tx.selectFrom('missions').select('project_id').where('status', 'in', ['paused', 'working']))
    for (const { project_id: projectId } of await busy.execute())
      for (const notBefore of [undefined, new Date(Date.now() + SECOND_LOOK_MS)])
        await actingAs(undefined, () => crew.enqueue(tx, { kind: 'limits.changed', projectId, payload: {}, notBefore }))
  })
}
