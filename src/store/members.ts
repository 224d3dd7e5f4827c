import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely'
import type { RunEvent } from '../contracts/events.ts'
import { OPERATOR, reaches, type Role } from '../contracts/hosting/caller.ts'
import { actor } from './actor.ts'
import { actorOrCommand, audit, nameOfUser } from './audit.ts'
import type { Db } from './database.ts'
import { newId, now } from './store.ts'

export const isDisabled = (userId: unknown): RawBuilder<SqlBool> =>
  sql`exists (select 1 from users where users.id = ${userId} and disabled_at is not null)`

const storedRole = (db: Db, projectId: string, userId: string) =>
  db
    .selectFrom('members')
    .select('role')
    .where((row) => row.and({ project_id: projectId, user_id: userId }))

/** A disabled user's roles are kept, but give nothing. */
export async function roleIn(db: Db, projectId: string, userId: string): Promise<Role | undefined> {
  if (userId === OPERATOR) return 'owner'
  const held = storedRole(db, projectId, userId).where((row) => row.not(isDisabled(userId)))
  return (await held.executeTakeFirst())?.role
}

export async function holdsRole(db: Db, projectId: string, userId: string, need: Role): Promise<boolean> {
  const role = await roleIn(db, projectId, userId)
  return role !== undefined && reaches(role, need)
}

/** For the `where` of a list across projects: the column names a project in which the user has a part. */
export const isOpenTo = (userId: string, column: string): Expression<SqlBool> =>
  userId === OPERATOR
    ? sql`1 = 1`
    : sql`${sql.ref(column)} in (select project_id from members where user_id = ${userId} and not ${isDisabled(userId)})`

/** Keeps the project and its members as they are until the transaction ends. False if it is gone. */
export async function lockProject(tx: Db, id: string): Promise<boolean> {
  // An update that changes nothing locks the row on both databases.
  return (await tx.updateTable('projects').set({ id }).where('id', '=', id).returning('id').execute()).length > 0
}

/** Once anyone but the operator can change a project, it is fenced for good: what they set up outlasts them. */
export async function setMember(
  tx: Db,
  projectId: string,
  userId: string,
  role: Role,
  invitedBy?: string,
): Promise<void> {
  const before = (await storedRole(tx, projectId, userId).executeTakeFirst())?.role
  if (userId === OPERATOR || before === role) return
  await tx
    .insertInto('members')
    .values({ id: newId(), project_id: projectId, user_id: userId, role, created_at: now() })
    .onConflict((conflict) => conflict.columns(['project_id', 'user_id']).doUpdateSet({ role }))
    .execute()
  const invitation = invitedBy ? `, invited by ${await nameOfUser(tx, invitedBy)}` : ''
  const subject = `${await nameOfUser(tx, userId)} (${before ? `${before} to ` : ''}${role})${invitation}`
  const action = before ? 'member.changed' : 'member.added'
  // Someone who signs up by an invitation is not yet a caller.
  await audit(tx, { projectId, action, subject, subjectId: userId }, actor() ?? { userId, via: 'session' })
  if (role !== 'viewer')
    await tx
      .updateTable('projects')
      .set({ fenced_at: now() })
      .where('id', '=', projectId)
      .where('fenced_at', 'is', null)
      .execute()
}

/** For a project's removal. Nobody is a member by the time that its events are read, so each is told by name. */
export async function farewells(db: Db, projectId: string): Promise<RunEvent[]> {
  const rows = await db.selectFrom('members').select('user_id').where('project_id', '=', projectId).execute()
  return rows.map(({ user_id }) => ({ type: 'member.changed', userId: user_id }))
}

/** Call it while the project's row is still there. */
export async function forgetMembers(tx: Db, projectId: string, subject: string): Promise<void> {
  await lockProject(tx, projectId)
  await audit(tx, { projectId, action: 'project.removed', subject, subjectId: projectId }, actorOrCommand())
  for (const table of ['members', 'codes'] as const)
    await tx.deleteFrom(table).where('project_id', '=', projectId).execute()
}
