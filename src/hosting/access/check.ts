import type { RouteKey } from '../../contracts/api.ts'
import { Forbidden, NotFound, NotSignedIn } from '../../contracts/errors.ts'
import { type Caller, reaches, type Role } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { roleIn } from '../../store/members.ts'
import { storable } from '../../store/store.ts'
import { stillGood } from '../accounts/callers.ts'
import { namesProject, subjectOf } from '../subjects.ts'
import { privateRuns } from './audience.ts'
import { FIELD_NEEDS, type Need, needOf } from './table.ts'

export interface Call {
  caller: Caller
  method: string
  pattern: string
  /** The `:id` of the path. */
  id: string | undefined
}

const A_ROLE = { viewer: 'a viewer', member: 'a member', owner: 'an owner' }

/** What is not the caller's gets the same words as what is not there. */
function demand(role: Role | undefined, need: Need): void {
  if (!role) throw new NotFound('There is no such thing in your projects.')
  if (need === 'operator') throw onlyOperator()
  if (need !== 'user' && !reaches(role, need))
    throw new Forbidden(`This takes ${A_ROLE[need]} of the project, and you are ${A_ROLE[role]}.`)
}

const onlyOperator = (): Forbidden => new Forbidden('This takes the operator, who runs this VibeBox.')

export async function checkCredential(db: Db, { credentialId }: Caller): Promise<void> {
  if ((await stillGood(db, [credentialId!])).size === 0) throw new NotSignedIn('You are not signed in.')
}

/** Throws unless the caller may make this call, and gives their role in the project that it names. */
export async function checkRoute(db: Db, call: Call, { project }: { project?: unknown }): Promise<Role | undefined> {
  const { caller, method, pattern, id } = call
  const need = needOf(method, pattern)
  if (!namesProject(pattern)) {
    if (need !== 'user') throw onlyOperator()
    // A list that is narrowed to a project needs a part in it.
    if (project) demand(await roleIn(db, storable(String(project)), caller.userId), 'viewer')
    return undefined
  }
  const { projectId, userId } = await subjectOf(db, pattern, id)
  const own = userId === caller.userId ? 'owner' : undefined
  const role = projectId ? await roleIn(db, projectId, caller.userId) : own
  const [kept] = pattern.startsWith('/api/runs/') && role ? await privateRuns(db, [id!]) : []
  demand(kept && kept.user_id !== caller.userId ? undefined : role, need)
  return role
}

export function checkFields({ method, pattern }: Call, role: Role | undefined, body: Record<string, unknown>): void {
  for (const [field, need] of Object.entries<Need>(FIELD_NEEDS[`${method} ${pattern}` as RouteKey] ?? {}))
    if (body[field]) demand(role ?? 'viewer', need)
}
