import { z } from 'zod'
import { Done, Id, ofId, type Route } from '../route.ts'
import { DEEDS, WAYS } from './audit-words.ts'
import { Role } from './caller.ts'

export const Member = z.object({
  userId: z.string(),
  name: z.string(),
  email: z.string(),
  role: Role,
  since: z.string(),
})
export type Member = z.infer<typeof Member>

export const AuditEntry = z.object({
  id: z.string(),
  at: z.string(),
  projectId: z.string().nullable(),
  /** Both names are as they were at the time. */
  projectName: z.string(),
  userName: z.string(),
  /** Null where VibeBox carried out an earlier approval, or noticed what was done elsewhere. */
  userId: z.string().nullable(),
  via: z.enum(Object.keys(WAYS) as (keyof typeof WAYS)[]),
  /** The id of the session or API token. */
  credentialId: z.string().nullable(),
  action: z.enum(Object.keys(DEEDS) as (keyof typeof DEEDS)[]),
  /** Plain text. */
  subject: z.string(),
  /** Of the review, request, task, user or project. */
  subjectId: z.string(),
  commit: z.string().nullable(),
  /** The SHA-256 of the text that was decided on. */
  hash: z.string().nullable(),
})
export type AuditEntry = z.infer<typeof AuditEntry>

const OfMember = Id.extend({ user: z.string() })
const Before = z.object({ before: z.uuid().optional() })

export const ACCESS_ROUTES = {
  'GET /api/memberships': {
    summary: 'Your role in each project, by its id. The operator owns every project, and needs none',
    reply: z.record(z.string(), Role),
  },
  'GET /api/projects/:id/members': ofId('Who has a part in a project', { reply: z.array(Member) }),
  'PATCH /api/projects/:id/members/:user': {
    summary: "Change a member's role",
    params: OfMember,
    body: z.object({ role: Role }),
    reply: Done,
  },
  'DELETE /api/projects/:id/members/:user': { summary: 'Take someone out of a project', params: OfMember, reply: Done },
  'POST /api/projects/:id/leave': ofId('Give up your own part in a project', { reply: Done }),
  'GET /api/projects/:id/audit': ofId("A page of a project's approvals and changes of members, the latest first", {
    query: Before,
    reply: z.array(AuditEntry),
  }),
  'GET /api/audit': {
    summary: 'The same of every project, removed ones too',
    query: Before.extend({ project: z.string().optional() }),
    reply: z.array(AuditEntry),
  },
} satisfies Record<string, Route>
