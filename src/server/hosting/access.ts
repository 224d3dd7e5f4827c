import type { ACCESS_ROUTES } from '../../contracts/hosting/access.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const auditLog = () => import('../../hosting/access/audit-log.ts')
const members = () => import('../../hosting/access/members.ts')

export const accessHandlers = ({ store }: Hosting): Handlers<keyof typeof ACCESS_ROUTES> => ({
  'GET /api/memberships': async ({ caller }) => (await members()).rolesOf(store.db, caller.userId),
  'GET /api/projects/:id/members': async ({ params }) => (await members()).listMembers(store.db, params.id),
  'PATCH /api/projects/:id/members/:user': async ({ caller, params, body }) =>
    (await members()).changeMember(store, caller, params.id, params.user, body.role),
  'DELETE /api/projects/:id/members/:user': async ({ caller, params }) =>
    (await members()).changeMember(store, caller, params.id, params.user),
  'POST /api/projects/:id/leave': async ({ caller, params }) =>
    (await members()).changeMember(store, caller, params.id, caller.userId),
  'GET /api/projects/:id/audit': async ({ params, query }) =>
    (await auditLog()).listAudit(store.db, { ...query, project: params.id }),
  'GET /api/audit': async ({ query }) => (await auditLog()).listAudit(store.db, query),
})
