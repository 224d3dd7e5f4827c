import { z } from 'zod'
import { Done, ofId, type Route } from '../route.ts'

const limit = z.number().min(0).max(1e12).nullable()

/** For a month in UTC. Null is no limit. */
export const Limits = z.object({ costUsd: limit, tokens: limit, runHours: limit, workspaceHours: limit })
export type Limits = z.infer<typeof Limits>

/** `tokens` are those in and out, and those read from or written to the prompt cache. */
export const Used = z.record(Limits.keyof(), z.number())
export type Used = z.infer<typeof Used>

const Share = z.object({ id: z.string(), name: z.string(), used: Used })
export type Share = z.infer<typeof Share>

export const UsageQuery = z.object({
  month: z
    .string()
    .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'Write the month as YYYY-MM')
    .optional(),
  user: z.string().max(100).optional(),
  project: z.string().max(100).optional(),
})
export type UsageQuery = z.infer<typeof UsageQuery>

export const UsageReport = z.object({
  month: z.string(),
  /** From this one back to the first with any usage. */
  months: z.array(z.string()),
  /** Whether others' usage is in it, or only the caller's. */
  isEveryones: z.boolean(),
  total: Used,
  days: z.array(z.object({ day: z.string(), used: Used })),
  /** Each list has the dearest first, and `MAX_SHARES` at most. */
  users: z.array(Share),
  projects: z.array(Share),
  models: z.array(Share),
  /** The caller's, this month. The operator has none. */
  allowance: z.object({ limits: Limits, used: Used }).nullable(),
})
export type UsageReport = z.infer<typeof UsageReport>

/** Those whom the operator invited, and those whom another user did. */
export const Group = z.enum(['invited', 'guests'])
export type Group = z.infer<typeof Group>

export const Allowances = z.object({
  defaults: z.record(Group, Limits),
  /** With null `limits`, the group's default holds. */
  users: z.array(Share.extend({ email: z.string(), group: Group, limits: Limits.nullable() })),
})
export type Allowances = z.infer<typeof Allowances>

export const Billing = z.object({
  /** The event names of the meters that are reported to. None while Stripe is off. */
  meters: z.array(z.string()),
  triedAt: z.string().nullable(),
  /** What ended the last round early. */
  problem: z.string().nullable(),
  customers: z.array(
    z.object({
      userId: z.string(),
      customer: z.string(),
      /** By event name. */
      unsent: z.record(z.string(), z.number()),
      problems: z.array(z.string()),
    }),
  ),
})
export type Billing = z.infer<typeof Billing>

const Customer = z.string().regex(/^cus_\w{1,250}$/, "A Stripe customer's id starts with cus_")

export const USAGE_ROUTES = {
  'GET /api/usage': {
    summary: "A month's usage: your own, a project's for its owner, or everyone's for the operator",
    query: UsageQuery,
    reply: UsageReport,
  },
  'GET /api/usage/csv': {
    summary: 'The same as CSV, a row for each day, user, project and model',
    query: UsageQuery,
    reply: 'file',
  },
  'GET /api/usage/limits': { summary: "Every user's limits, with what they have used this month", reply: Allowances },
  'PUT /api/usage/limits': {
    summary: 'Set the limits of users who have none of their own',
    body: z.object({ group: Group, limits: Limits }),
    reply: Done,
  },
  'PUT /api/usage/users/:id/limits': ofId("Set a user's limits, or with null give them the default", {
    body: z.object({ limits: Limits.nullable() }),
    reply: Done,
  }),
  'GET /api/usage/stripe': { summary: 'What has yet to reach Stripe, and why', reply: Billing },
  'POST /api/usage/stripe': { summary: 'Report to Stripe now', reply: Billing },
  'PUT /api/usage/users/:id/customer': ofId("Report a user's usage from now on to a Stripe customer, or to none", {
    body: z.object({ customer: Customer.nullable() }),
    reply: Done,
  }),
} satisfies Record<string, Route>
