import { z } from 'zod'
import { Done, Id, ofId, type Route } from '../route.ts'
import { PASSWORD_LENGTH } from './account-limits.ts'
import { Role } from './caller.ts'

const Line = z
  .string()
  .trim()
  .max(80)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'This must be one line of text')
const Name = Line.min(1)
const Email = z.string().trim().toLowerCase().max(254).check(z.email('This is not an email address'))
const Password = z.string().min(PASSWORD_LENGTH.min).max(PASSWORD_LENGTH.max)
const GivenPassword = z.string().min(1).max(PASSWORD_LENGTH.max)
const Code = z.object({ code: z.string().max(200) })
const SignedIn = z.object({ token: z.string() })
const Admitted = SignedIn.extend({ projectId: z.string().nullable() })

export const CodeKind = z.enum(['owner', 'invitation', 'reset', 'pairing'])
export type CodeKind = z.infer<typeof CodeKind>

export const Me = z.object({
  id: z.string(),
  name: z.string(),
  /** Null for an operator who has made no account. */
  email: z.string().nullable(),
  isOperator: z.boolean(),
  isHosted: z.boolean(),
})
export type Me = z.infer<typeof Me>

export const NewAccount = Code.extend({ name: Name, email: Email, password: Password })
export type NewAccount = z.infer<typeof NewAccount>

/** The code is in the address's fragment, which a browser sends to no server. */
export const OneTimeLink = z.object({ id: z.string(), url: z.string(), expiresAt: z.string() })
export type OneTimeLink = z.infer<typeof OneTimeLink>

export const Offer = z.object({
  kind: CodeKind,
  /** Who invites, or whose account it opens. */
  name: z.string(),
  /** Of the account that it opens. */
  email: z.string().nullable(),
  project: z.object({ name: z.string(), role: Role }).nullable(),
})
export type Offer = z.infer<typeof Offer>

export const Session = z.object({
  id: z.string(),
  device: z.string(),
  address: z.string(),
  createdAt: z.string(),
  usedAt: z.string(),
  isCurrent: z.boolean(),
})
export type Session = z.infer<typeof Session>

export const ApiToken = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
  usedAt: z.string().nullable(),
})
export type ApiToken = z.infer<typeof ApiToken>

export const User = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  isOperator: z.boolean(),
  isDisabled: z.boolean(),
  invitedBy: z.string().nullable(),
  createdAt: z.string(),
})
export type User = z.infer<typeof User>

export const Invitation = z.object({
  id: z.string(),
  note: z.string(),
  invitedBy: z.string(),
  project: Offer.shape.project,
  expiresAt: z.string(),
})
export type Invitation = z.infer<typeof Invitation>

/** `note` says whom it is for, to tell it from the others. */
const NewInvitation = z.object({ note: Line.default('') })

const OPEN_ROUTES = {
  'GET /auth/state': {
    summary: 'Whether people sign in here, and whether anyone can yet',
    isOpen: true,
    reply: z.object({ isHosted: z.boolean(), hasAccounts: z.boolean(), publicUrl: z.string().optional() }),
  },
  'POST /auth/sessions': {
    summary: 'Sign in with a password',
    isOpen: true,
    body: z.object({ email: Email, password: GivenPassword }),
    reply: SignedIn,
  },
  'POST /auth/offers': { summary: 'What a one-time link is for', isOpen: true, body: Code, reply: Offer },
  'POST /auth/accounts': {
    summary: "Make an account with an invitation or the first owner's code, and sign in",
    isOpen: true,
    body: NewAccount,
    reply: Admitted,
  },
  'POST /auth/resets': {
    summary: 'Set a password with a reset link, and sign in',
    isOpen: true,
    body: Code.extend({ password: Password }),
    reply: SignedIn,
  },
} satisfies Record<string, Route>

const PERSONAL_ROUTES = {
  'PATCH /api/me': { summary: 'Change your name', body: z.object({ name: Name }), reply: Done },
  'PUT /api/me/password': {
    summary: 'Change your password, and sign your other devices out',
    body: z.object({ current: GivenPassword, password: Password }),
    reply: Done,
  },
  'POST /api/me/sign-out': { summary: 'End the session that calls', reply: Done },
  'GET /api/me/sessions': { summary: 'Your signed-in devices', reply: z.array(Session) },
  'DELETE /api/me/sessions': { summary: 'Sign all your other devices out', reply: Done },
  'DELETE /api/me/sessions/:id': ofId('Sign one of your devices out', { reply: Done }),
  'POST /api/me/pairings': { summary: 'Make a link that signs another device in as you', reply: OneTimeLink },
  'GET /api/me/tokens': { summary: 'Your API tokens', reply: z.array(ApiToken) },
  'POST /api/me/tokens': {
    summary: 'Make an API token, which is shown only now. Without `days` it does not expire',
    body: z.object({ name: Name, days: z.int().min(1).max(3650).optional() }),
    reply: ApiToken.extend({ token: z.string() }),
  },
  'DELETE /api/me/tokens/:id': ofId('Revoke one of your API tokens', { reply: Done }),
  'POST /api/me/invitations': {
    summary: 'Accept an invitation to a project with the account that you have',
    body: Code,
    reply: z.object({ projectId: z.string() }),
  },

  'POST /api/owner-links': {
    summary: "Make the link that makes the first account or, for the daemon's own token, sets its password anew",
    reply: OneTimeLink.extend({ kind: CodeKind }),
  },
  'GET /api/users': { summary: 'Every account', reply: z.array(User) },
  'PATCH /api/users/:id': ofId('Disable an account, ending its sessions, tokens and links, or enable it again', {
    body: z.object({ isDisabled: z.boolean() }),
    reply: Done,
  }),
  'POST /api/users/:id/reset-links': ofId('Make a link with which a user sets a new password', { reply: OneTimeLink }),
  'GET /api/invitations': { summary: 'Every open invitation', reply: z.array(Invitation) },
  'POST /api/invitations': { summary: 'Invite someone to make an account', body: NewInvitation, reply: OneTimeLink },
  'DELETE /api/invitations/:id': ofId('Revoke an invitation', { reply: Done }),
  'GET /api/projects/:id/invitations': ofId("A project's open invitations", { reply: z.array(Invitation) }),
  'POST /api/projects/:id/invitations': ofId('Invite someone into a project', {
    body: NewInvitation.extend({ role: Role }),
    reply: OneTimeLink,
  }),
  'DELETE /api/projects/:id/invitations/:invitation': {
    summary: 'Revoke an invitation into a project',
    params: Id.extend({ invitation: z.string() }),
    reply: Done,
  },
} satisfies Record<string, Route>

const personal = <Routes extends Record<string, Route>>(routes: Routes): Routes =>
  Object.fromEntries(Object.entries(routes).map(([key, route]) => [key, { ...route, isPersonal: true }])) as Routes

export const ACCOUNTS_ROUTES = {
  ...OPEN_ROUTES,
  'GET /api/me': { summary: 'Who you are', reply: Me },
  ...personal(PERSONAL_ROUTES),
} satisfies Record<string, Route>
