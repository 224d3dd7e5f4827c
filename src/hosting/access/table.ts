// Who may call which route. The operator may call every one.
import type { HandlerInput, RouteKey } from '../../contracts/api.ts'
import type { Role } from '../../contracts/hosting/caller.ts'
import { namesProject } from '../subjects.ts'

/** A role in the project that the route names. `user` is anyone signed in, to whom the handler gives only their own. */
export type Need = Role | 'user' | 'operator'

type Changing = Exclude<Extract<RouteKey, `${string} /api/${string}`>, `GET ${string}`>
/** Those that are served apart from `ROUTES`. */
type Other = `GET /api/${'openapi.json' | 'events' | '*' | 'projects/:id/workspace/socket'}`

/** Every route that changes something must be here. One that reads is here if `needOf`'s rule is wrong for it. */
const NEEDS: Record<Changing, Need> & Partial<Record<RouteKey | Other, Need>> = {
  'GET /api/openapi.json': 'user',
  'GET /api/events': 'user',
  'GET /api/*': 'user',
  'GET /api/me': 'user',

  // The machine
  'POST /api/quit': 'operator',
  'POST /api/setup/welcomed': 'operator',
  'PUT /api/connection': 'operator',
  'DELETE /api/connection': 'operator',
  'POST /api/machine/fix': 'operator',
  'POST /api/demo/outage': 'operator',
  'POST /api/demo/restart': 'operator',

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
  'POST /api/builds/:id/stop': 'member',
  'POST /api/builds/:id/resume': 'member',
  'POST /api/builds/:id/seen': 'member',
  'DELETE /api/builds/:id': 'member',
  'POST /api/apps/:id/changes': 'member',
  'POST /api/apps/:id/undo': 'member',
  'POST /api/apps/:id/share': 'member',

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
  'PATCH /api/desk': 'operator',
  'POST /api/desk/import': 'operator',
  'POST /api/repositories/:id/downloads': 'member',
  'POST /api/inbox/:id': 'member',
  'POST /api/projects/:id/tasks': 'member',
  'PATCH /api/tasks/:id': 'member',
  'POST /api/tasks/:id/images': 'member',
  'DELETE /api/tasks/:id/images/:part': 'member',
  'POST /api/tasks/:id/move': 'member',
  'POST /api/tasks/:id/investigate': 'member',
  'PUT /api/tasks/:id/spec': 'member',
  'POST /api/tasks/:id/approve': 'member',
  'POST /api/tasks/:id/implement': 'member',
  'POST /api/tasks/:id/resume': 'member',
  'POST /api/tasks/:id/messages': 'member',
  'POST /api/tasks/:id/stop': 'member',
  'POST /api/tasks/:id/judge': 'member',
  'POST /api/tasks/:id/close': 'member',
  'POST /api/tasks/:id/comments': 'member',
  'DELETE /api/tasks/:id/comments/:part': 'member',
  'POST /api/tasks/:id/send-back': 'member',
  'POST /api/tasks/:id/merge': 'member',
  'POST /api/tasks/:id/catch-up': 'member',
  'POST /api/tasks/:id/pull-request': 'member',
  'POST /api/tasks/:id/preview': 'member',
  'DELETE /api/tasks/:id/preview': 'member',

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
  'POST /api/reviews/:id': 'member',
  'POST /api/projects/:id/chat': 'member',
  'POST /api/missions/:id/stop': 'member',
  'POST /api/missions/:id/retry': 'member',
  'POST /api/projects/:id/notes': 'member',
  'PATCH /api/notes/:id': 'member',
  'DELETE /api/notes/:id': 'member',
  'POST /api/monitors/:id/check': 'member',
  'POST /api/projects/:id/forges/look': 'member',
  'POST /api/projects/:id/deployments': 'member',
  'POST /api/projects/:id/rollback': 'member',
  'POST /api/tickets/:id/replies': 'member',
  'POST /api/tickets/:id/draft': 'member',
  'PATCH /api/tickets/:id': 'member',
  'POST /api/ticket-messages/:id/send': 'member',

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
  'POST /api/sign-in-links': 'operator',
  'POST /api/owner-links': 'operator',
  'PATCH /api/users/:id': 'operator',
  'POST /api/users/:id/reset-links': 'operator',
  'POST /api/invitations': 'operator',
  'DELETE /api/invitations/:id': 'operator',

  // Members and the audit log
  'GET /api/memberships': 'user',
  'PATCH /api/projects/:id/members/:user': 'owner',
  'DELETE /api/projects/:id/members/:user': 'owner',
  'POST /api/projects/:id/leave': 'viewer',

  // Nodes and storage
  'PUT /api/projects/:id/seat': 'operator',
  'POST /api/nodes/:name/retire': 'operator',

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
  'POST /api/projects/:id/workspace/wake': 'member',
  'POST /api/projects/:id/workspace/sleep': 'member',
  'POST /api/projects/:id/workspace/messages': 'member',
  'POST /api/projects/:id/workspace/answers': 'member',
  'POST /api/projects/:id/workspace/stop': 'member',
  'POST /api/projects/:id/workspace/update': 'member',
  'POST /api/projects/:id/workspace/offers': 'member',

  // Usage
  'GET /api/usage': 'user',
  'GET /api/usage/csv': 'user',
  'PUT /api/usage/limits': 'operator',
  'PUT /api/usage/users/:id/limits': 'operator',
  'POST /api/usage/stripe': 'operator',
  'PUT /api/usage/users/:id/customer': 'operator',
}

/** Reading a project takes a viewer. Any other route is closed until it is listed. */
export function needOf(method: string, pattern: string): Need {
  return (
    NEEDS[`${method} ${pattern}` as RouteKey] ?? (method === 'GET' && namesProject(pattern) ? 'viewer' : 'operator')
  )
}

type BodyOf<Key extends RouteKey> = HandlerInput<Key> extends { body: infer Body } ? Body : never

/** Fields of a body that take more than their route does. */
export const FIELD_NEEDS: { [Key in RouteKey]?: { [Field in keyof BodyOf<Key>]?: Need } } = {
  'POST /api/apps/:id/share': { withData: 'operator' },
  'PATCH /api/repositories/:id': { folder: 'operator' },
  'POST /api/inbox/:id': { remember: 'owner' },
  'POST /api/projects/:id/tasks': { claudeSession: 'operator' },
}
