import { type Expression, sql, type SqlBool } from 'kysely'
import { OPERATOR, type Role } from '../contracts/hosting/caller.ts'
import type { Db } from './database.ts'
import { newId, now } from './store.ts'

export async function roleIn(db: Db, projectId: string, userId: string): Promise<Role | undefined> {
  if (userId === OPERATOR) return 'owner'
  const rows = db.selectFrom('members').select('role')
  return (await rows.where((row) => row.and({ project_id: projectId, user_id: userId })).executeTakeFirst())?.role
}

/** For the `where` of a list across projects: the column names a project in which the user has a part. */
export const isOpenTo = (userId: string, column: string): Expression<SqlBool> =>
  userId === OPERATOR
    ? sql`1 = 1`
    : sql`${sql.ref(column)} in (select project_id from members where user_id = ${userId})`

/** Once anyone but the operator can change a project, it is fenced for good: what they set up outlasts them. */
export async function setMember(tx: Db, projectId: string, userId: string, role: Role): Promise<void> {
  await tx
    .insertInto('members')
    .values({ id: newId(), project_id: projectId, user_id: userId, role, created_at: now() })
    .onConflict((conflict) => conflict.columns(['project_id', 'user_id']).doUpdateSet({ role }))
    .execute()
  if (userId !== OPERATOR && role !== 'viewer')
    await tx
      .updateTable('projects')
      .set({ fenced_at: now() })
      .where('id', '=', projectId)
      .where('fenced_at', 'is', null)
      .execute()
}
