import { NotFound, refusal } from '../../contracts/errors.ts'
import type { Invitation, OneTimeLink } from '../../contracts/hosting/accounts.ts'
import { OPERATOR_NAME, reaches, type Role } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { lockProject, roleIn, setMember } from '../../store/members.ts'
import { now } from '../../store/store.ts'
import type { Hosting } from '../hosting.ts'
import { type CodeRow, findCode, issueLink, spendCode, spent } from './codes.ts'

const MAX_OPEN = 200

const open = (db: Db) => db.selectFrom('codes').where('codes.kind', '=', 'invitation').where('expires_at', '>', now())

const projectName = async (db: Db, id: string): Promise<string | undefined> =>
  (await db.selectFrom('projects').select('name').where('id', '=', id).executeTakeFirst())?.name

export async function invite(
  { store: { db }, url }: Hosting,
  userId: string,
  { note, role }: { note: string; role?: Role },
  projectId?: string,
): Promise<OneTimeLink> {
  if (projectId !== undefined && (await projectName(db, projectId)) === undefined)
    throw new NotFound('There is no such project.')
  if ((await open(db).select('id').where('user_id', '=', userId).execute()).length >= MAX_OPEN)
    throw refusal(`You have ${MAX_OPEN} open invitations, which is the most. Revoke one first.`)
  return issueLink(db, url, { kind: 'invitation', user_id: userId, project_id: projectId, role, note })
}

/** Without a project, all of them. */
export async function listInvitations(db: Db, projectId?: string): Promise<Invitation[]> {
  const rows = await open(db)
    .leftJoin('users', 'users.id', 'codes.user_id')
    .leftJoin('projects', 'projects.id', 'codes.project_id')
    .select(['codes.id', 'note', 'role', 'expires_at', 'users.name as inviter', 'projects.name as project'])
    .$if(projectId !== undefined, (all) => all.where('project_id', '=', projectId!))
    .orderBy('codes.id', 'desc')
    .execute()
  return rows
    .filter(({ role, project }) => !role || project !== null)
    .map(({ id, note, role, expires_at, inviter, project }) => ({
      id,
      note: note!,
      invitedBy: inviter ?? OPERATOR_NAME,
      project: role && { name: project!, role },
      expiresAt: expires_at,
    }))
}

export async function revokeInvitation(db: Db, id: string, projectId?: string): Promise<void> {
  await db
    .deleteFrom('codes')
    .where((row) => row.and({ id, kind: 'invitation', ...(projectId !== undefined && { project_id: projectId }) }))
    .returning('id')
    .executeTakeFirstOrThrow(() => new NotFound('There is no such invitation. It may have been accepted.'))
}

/** Where an invitation leads. It holds only while the project is there and whoever gave it is still an owner. */
export async function destinationOf(db: Db, { project_id, role, user_id }: CodeRow): Promise<Invitation['project']> {
  if (!project_id || !role) return null
  const name = await projectName(db, project_id)
  if (name === undefined || (await roleIn(db, project_id, user_id)) !== 'owner') throw spent()
  return { name, role }
}

export async function acceptInvitation(db: Db, code: string, userId: string): Promise<{ projectId: string }> {
  const found = await findCode(db, code, ['invitation'])
  const projectId = found.project_id
  // In both cases the link stays good for whom it was meant.
  if (!projectId) throw refusal('This invitation makes a new account, and you have one already.')
  return db.transaction().execute(async (tx) => {
    await lockProject(tx, projectId)
    const { name, role } = (await destinationOf(tx, found))!
    const held = await roleIn(tx, projectId, userId)
    if (held && reaches(held, role))
      throw refusal(`You are ${held === 'owner' ? 'an' : 'a'} ${held} of ${name} already.`)
    await spendCode(tx, found)
    await setMember(tx, projectId, userId, role, found.user_id)
    return { projectId }
  })
}
