import { NotFound, refusal } from '../../contracts/errors.ts'
import type { Member } from '../../contracts/hosting/access.ts'
import { type Caller, OPERATOR, type Role } from '../../contracts/hosting/caller.ts'
import { audit, nameOfUser } from '../../store/audit.ts'
import type { Db } from '../../store/database.ts'
import { lockProject, setMember } from '../../store/members.ts'
import type { Store } from '../../store/store.ts'

export async function rolesOf(db: Db, userId: string): Promise<Record<string, Role>> {
  const rows = await db.selectFrom('members').select(['project_id', 'role']).where('user_id', '=', userId).execute()
  return Object.fromEntries(rows.map(({ project_id, role }) => [project_id, role]))
}

export async function listMembers(db: Db, projectId: string): Promise<Member[]> {
  if (!(await db.selectFrom('projects').select('id').where('id', '=', projectId).executeTakeFirst()))
    throw new NotFound('There is no such project.')
  return db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.user_id')
    .select(['user_id as userId', 'name', 'email', 'role', 'members.created_at as since'])
    .where('project_id', '=', projectId)
    .orderBy('members.id')
    .execute()
}

/** With no role, it takes them out. Only the operator, who is then its owner, may take a project's last owner away. */
export function changeMember(
  store: Store,
  caller: Caller,
  projectId: string,
  userId: string,
  role?: Role,
): Promise<void> {
  return store.commit(projectId, [{ type: 'member.changed', userId }], async (tx) => {
    // So that two owners cannot leave at once.
    await lockProject(tx, projectId)
    const members = await listMembers(tx, projectId)
    const member = members.find((each) => each.userId === userId)
    if (!member) throw new NotFound('This project has no such member.')
    const isLastOwner = member.role === 'owner' && !members.some((each) => each !== member && each.role === 'owner')
    if (isLastOwner && role !== 'owner' && caller.userId !== OPERATOR)
      throw refusal('A project must keep an owner. Make someone else an owner first, or remove the project.')
    const dropOwn = (table: 'members' | 'codes'): Promise<unknown> =>
      tx.deleteFrom(table).where('project_id', '=', projectId).where('user_id', '=', userId).execute()
    // The invitations that they gave.
    if (role !== 'owner') await dropOwn('codes')
    if (role) return setMember(tx, projectId, userId, role)
    await dropOwn('members')
    const subject = `${await nameOfUser(tx, userId)} (${member.role})`
    await audit(tx, { projectId, action: 'member.removed', subject, subjectId: userId })
  })
}
