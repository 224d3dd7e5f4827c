import { refusal } from '../../contracts/errors.ts'
import type { ACCOUNTS_ROUTES } from '../../contracts/hosting/accounts.ts'
import { OPERATOR, OPERATOR_NAME } from '../../contracts/hosting/caller.ts'
import { deviceOf } from '../../hosting/accounts/device.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const NOT_HOSTED = 'This VibeBox has no accounts, as it answers only this computer. To change that: vibebox address URL'
const ALONE = { id: OPERATOR, name: OPERATOR_NAME, email: null, isOperator: true, isHosted: false }

export function accountsHandlers(hosting: Hosting): Handlers<keyof typeof ACCOUNTS_ROUTES> {
  const { db } = hosting.store
  const { isHosted } = hosting.settings
  const hosted =
    <Code>(load: () => Promise<Code>) =>
    (): Promise<Code> =>
      isHosted ? load() : Promise.reject(refusal(NOT_HOSTED))
  const users = hosted(() => import('../../hosting/accounts/users.ts'))
  const codes = hosted(() => import('../../hosting/accounts/codes.ts'))
  const invitations = hosted(() => import('../../hosting/accounts/invitations.ts'))
  const joining = hosted(() => import('../../hosting/accounts/joining.ts'))
  const passwords = hosted(() => import('../../hosting/accounts/passwords.ts'))
  const sessions = hosted(() => import('../../hosting/accounts/sessions.ts'))
  const tokens = hosted(() => import('../../hosting/accounts/tokens.ts'))
  /** For what signs someone out: their sockets on this node are closed before the answer. */
  async function ending<T>(change: Promise<T>): Promise<T> {
    const result = await change
    await (await hosting.use((await import('../../hosting/accounts/gate.ts')).openGate)).review()
    return result
  }
  return {
    'GET /auth/state': async () => ({
      isHosted,
      hasAccounts: isHosted && (await (await users()).hasAccounts(db)),
      publicUrl: isHosted ? hosting.url : undefined,
    }),
    'POST /auth/sessions': async (call) => (await passwords()).signIn(hosting, call.body, deviceOf(call)),
    'POST /auth/offers': async ({ body }) => (await joining()).readOffer(db, body.code),
    'POST /auth/accounts': async (call) => (await joining()).addAccount(db, call.body, deviceOf(call)),
    'POST /auth/resets': async (call) => ending((await joining()).resetPassword(db, call.body, deviceOf(call))),

    'GET /api/me': async ({ caller }) => (isHosted ? (await users()).readMe(db, caller) : ALONE),
    'PATCH /api/me': async ({ caller, body }) => (await users()).rename(db, caller.userId, body.name),
    'PUT /api/me/password': async (call) =>
      ending((await passwords()).changePassword(hosting, call.caller, call.body, deviceOf(call))),
    'POST /api/me/sign-out': async ({ caller }) =>
      ending((await sessions()).endSession(db, caller.userId, caller.credentialId ?? '')),
    'GET /api/me/sessions': async ({ caller }) => (await sessions()).listSessions(db, caller),
    'DELETE /api/me/sessions': async ({ caller }) =>
      ending((await sessions()).endSessions(db, caller.userId, caller.credentialId)),
    'DELETE /api/me/sessions/:id': async ({ caller, params }) =>
      ending((await sessions()).endSession(db, caller.userId, params.id)),
    'POST /api/me/pairings': async ({ caller }) =>
      (await codes()).issueLink(db, hosting.url, { kind: 'pairing', user_id: caller.userId }),
    'GET /api/me/tokens': async ({ caller }) => (await tokens()).listTokens(db, caller.userId),
    'POST /api/me/tokens': async ({ caller, body }) => (await tokens()).addToken(db, caller.userId, body),
    'DELETE /api/me/tokens/:id': async ({ caller, params }) =>
      ending((await tokens()).revokeToken(db, caller.userId, params.id)),
    'POST /api/me/invitations': async ({ caller, body }) =>
      (await invitations()).acceptInvitation(db, body.code, caller.userId),

    'POST /api/owner-links': async ({ caller }) => (await users()).ownerLink(hosting, caller),
    'GET /api/users': async () => (await users()).listUsers(db),
    'PATCH /api/users/:id': async ({ params, body }) =>
      ending((await users()).setDisabled(hosting, params.id, body.isDisabled)),
    'POST /api/users/:id/reset-links': async ({ params }) => (await users()).resetLink(hosting, params.id),
    'GET /api/invitations': async () => (await invitations()).listInvitations(db),
    'POST /api/invitations': async ({ caller, body }) => (await invitations()).invite(hosting, caller.userId, body),
    'DELETE /api/invitations/:id': async ({ params }) => (await invitations()).revokeInvitation(db, params.id),
    'GET /api/projects/:id/invitations': async ({ params }) => (await invitations()).listInvitations(db, params.id),
    'POST /api/projects/:id/invitations': async ({ caller, params, body }) =>
      (await invitations()).invite(hosting, caller.userId, body, params.id),
    'DELETE /api/projects/:id/invitations/:invitation': async ({ params }) =>
      (await invitations()).revokeInvitation(db, params.invitation, params.id),
  }
}
