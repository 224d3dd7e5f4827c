// Who may call which route. The operator may call every one.
import type { HandlerInput, RouteKey } from '../../contracts/api.ts'
import type { Role } from '../../contracts/hosting/caller.ts'
import { namesProject } from '../subjects.ts'

/** A role in the project that the route names. `user` is anyone signed in, to whom the handler gives only their own. */
export type Need = Role | 'user' | 'operator'

/** The exceptions to `needOf`'s rule, and the routes that name no project. */
const NEEDS: Partial<Record<RouteKey, Need>> & Record<string, Need> = {
  'GET /api/openapi.json': 'user',
  'GET /api/events': 'user',
  'GET /api/*': 'user',
  'GET /api/me': 'user',

  // Make
  'GET /api/setup': 'user',
  'GET /api/blueprints': 'user',
  'GET /api/builds': 'user',
  'POST /api/builds': 'user',
  'GET /api/apps': 'user',
  'GET /api/apps/removed': 'user',
  'POST /api/apps/:id/downloads': 'viewer',
  'DELETE /api/apps/:id': 'owner',
  'POST /api/apps/removed/:id/restore': 'owner',
  'DELETE /api/apps/removed/:id': 'owner',
  'POST /api/apps/:id/open': 'operator',

  // Desk
  'GET /api/desk': 'user',
  'POST /api/desk/export': 'user',
  'GET /api/projects': 'user',
  'POST /api/projects': 'user',
  'GET /api/activity': 'user',
  'GET /api/inbox': 'user',
  'GET /api/runs': 'user',
  'GET /api/stats': 'user',
  'PATCH /api/projects/:id': 'owner',
  'GET /api/projects/:id/fence': 'owner',
  'DELETE /api/projects/:id': 'owner',
  'POST /api/projects/:id/repositories': 'owner',
  'PATCH /api/repositories/:id': 'owner',
  'DELETE /api/repositories/:id': 'owner',
  'PUT /api/projects/:id/mcp-servers': 'owner',
  'DELETE /api/projects/:id/mcp-servers/:part': 'owner',
  'DELETE /api/tasks/:id': 'owner',

  // Crew
  'GET /api/crew': 'user',
  'GET /api/crew/specialists': 'user',
  'GET /api/reviews': 'user',
  'PATCH /api/projects/:id/crew': 'owner',
  'POST /api/repositories/:id/gitea/test': 'owner',
  'POST /api/repositories/:id/gitea': 'owner',
  'DELETE /api/repositories/:id/gitea': 'owner',
  'POST /api/projects/:id/targets/:environment': 'owner',
  'DELETE /api/projects/:id/targets/:environment': 'owner',
  // A live service may print anything, its own secrets too.
  'GET /api/projects/:id/targets/:environment/logs': 'member',
  'POST /api/projects/:id/coolify/trial': 'owner',
  'POST /api/projects/:id/coolify': 'owner',
  'POST /api/projects/:id/coolify/webhook': 'owner',
  'PATCH /api/projects/:id/monitoring': 'owner',
  'POST /api/projects/:id/monitors': 'owner',
  'PATCH /api/monitors/:id': 'owner',
  'DELETE /api/monitors/:id': 'owner',
  'DELETE /api/tickets/:id': 'owner',
  'PATCH /api/projects/:id/support': 'owner',
  'POST /api/projects/:id/support/key': 'owner',
  'PUT /api/projects/:id/support/smtp': 'owner',
  'DELETE /api/projects/:id/support/smtp': 'owner',
  'PUT /api/projects/:id/support/imap': 'owner',
  'DELETE /api/projects/:id/support/imap': 'owner',
  'POST /api/projects/:id/support/test': 'owner',
  'PATCH /api/projects/:id/marketing': 'owner',
  'PUT /api/projects/:id/web-search': 'owner',
  'POST /api/projects/:id/web-search/test': 'owner',

  // Accounts
  'PATCH /api/me': 'user',
  'PUT /api/me/password': 'user',
  'POST /api/me/sign-out': 'user',
  'GET /api/me/sessions': 'user',
  'DELETE /api/me/sessions': 'user',
  'DELETE /api/me/sessions/:id': 'user',
  'POST /api/me/pairings': 'user',
  'GET /api/me/tokens': 'user',
  'POST /api/me/tokens': 'user',
  'DELETE /api/me/tokens/:id': 'user',
  'POST /api/me/invitations': 'user',
  'GET /api/projects/:id/invitations': 'owner',
  'POST /api/projects/:id/invitations': 'owner',
  'DELETE /api/projects/:id/invitations/:invitation': 'owner',

  // Members and the audit log
  'GET /api/memberships': 'user',
  'PATCH /api/projects/:id/members/:user': 'owner',
  'DELETE /api/projects/:id/members/:user': 'owner',
  'POST /api/projects/:id/leave': 'viewer',

  // Nodes and storage
  'PUT /api/projects/:id/seat': 'operator',

  // The phone
  'GET /api/push/key': 'user',
  'POST /api/push/devices': 'user',
  'POST /api/push/devices/:id/test': 'user',
  'DELETE /api/push/devices/:id': 'user',

  // Workspaces
  'GET /api/projects/:id/workspace': 'member',
  'GET /api/projects/:id/workspace/socket': 'member',
  'GET /api/projects/:id/workspace/previews': 'member',
  'GET /api/projects/:id/workspace/coder': 'member',

  // Usage
  'GET /api/usage': 'user',
  'GET /api/usage/csv': 'user',
}

/** Reading a project takes a viewer, and anything else a member. A route that names none is closed until it is listed. */
export function needOf(method: string, pattern: string): Need {
  return NEEDS[`${method} ${pattern}`] ?? (!namesProject(pattern) ? 'operator' : method === 'GET' ? 'viewer' : 'member')
}

type BodyOf<Key extends RouteKey> = HandlerInput<Key> extends { body: infer Body } ? Body : never

/** Fields of a body that take more than their route does. */
export const FIELD_NEEDS: { [Key in RouteKey]?: { [Field in keyof BodyOf<Key>]?: Need } } = {
  'POST /api/apps/:id/share': { withData: 'operator' },
  'PATCH /api/repositories/:id': { folder: 'operator' },
  'POST /api/inbox/:id': { remember: 'owner' },
  'POST /api/projects/:id/tasks': { claudeSession: 'operator' },
}
