import type { RouteKey } from '../../contracts/api.ts'
import { Forbidden, NotFound } from '../../contracts/errors.ts'
import { type Caller, reaches, type Role } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { roleIn } from '../../store/members.ts'
import { storable } from '../../store/store.ts'
import { namesProject, subjectOf } from '../subjects.ts'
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

/** For what names its project in a way of its own, such as a socket. */
export async function requireRole(db: Db, { userId }: Caller, projectId: string, need: Role): Promise<void> {
  demand(await roleIn(db, projectId, userId), need)
}

/** Throws unless the caller may make this call, and gives their role in the project that it names. */
export async function checkRoute(db: Db, call: Call, { project }: { project?: unknown }): Promise<Role | undefined> {
  const { caller, method, pattern, id } = call
  const need = needOf(method, pattern)
  if (!namesProject(pattern)) {
    if (need !== 'user') throw onlyOperator()
    // A list that is narrowed to a project needs a part in it.
    if (project) await requireRole(db, caller, storable(String(project)), 'viewer')
    return undefined
  }
  const { projectId, userId } = await subjectOf(db, pattern, id)
  const own = userId === caller.userId ? 'owner' : undefined
  const role = projectId ? await roleIn(db, projectId, caller.userId) : own
  demand(role, need)
  return role
}

export function checkFields({ method, pattern }: Call, role: Role | undefined, body: Record<string, unknown>): void {
  for (const [field, need] of Object.entries<Need>(FIELD_NEEDS[`${method} ${pattern}` as RouteKey] ?? {}))
    if (body[field]) demand(role ?? 'viewer', need)
}
