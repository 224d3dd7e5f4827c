import { z } from 'zod'
import { Upload } from './route.ts'

const Question = z.object({ question: z.string(), choices: z.array(z.string()) })

export const MAX_ATTACHMENTS = 4
export const MAX_ATTACHMENT_BYTES = 20_000_000
export const ORDER_BYTES = 2 ** 20 + Math.ceil((MAX_ATTACHMENTS * MAX_ATTACHMENT_BYTES * 4) / 3)

export const Order = z.object({ request: z.string(), attachments: z.array(Upload).default([]) })

/** What lets a build that has stopped go on. With none of it, the build is simply tried further. */
export const Reply = z.object({
  answers: z.array(z.string().trim().min(1).max(1000)).max(20).default([]),
  allow: z.array(z.string()).max(100).default([]),
  /** Take this ready-made app, whatever it lacks. */
  blueprint: z.string().optional(),
})
export type Reply = z.infer<typeof Reply>

export const BlueprintCard = z.object({
  name: z.string(),
  title: z.string(),
  summary: z.string(),
  accent: z.string(),
  example: z.string(),
  /** Words for the user to finish, shown in place of the example, with a hint and the label that offers the example. */
  opening: z.object({ words: z.string(), hint: z.string(), offer: z.string() }).optional(),
})
export type BlueprintCard = z.infer<typeof BlueprintCard>

export const BuildSummary = z.object({
  id: z.string(),
  kind: z.enum(['make', 'change']),
  request: z.string(),
  projectId: z.string().nullable(),
  /** The app's, once it has one. */
  name: z.string().nullable(),
  status: z.enum(['queued', 'running', 'needs-input', 'delivered', 'failed', 'stopped', 'refused']),
  /** Counts from 0. */
  stage: z.number(),
  /** Set when no model is connected and no ready-made app does all that was asked. */
  unmatched: z.object({ nearest: BlueprintCard.nullable(), lacking: z.array(z.string()) }).nullable(),
})
export type BuildSummary = z.infer<typeof BuildSummary>

export const Build = BuildSummary.extend({
  /** False for a build that another process runs. */
  canStop: z.boolean(),
  activity: z.string().nullable(),
  notes: z.array(z.string()),
  gates: z.array(z.object({ title: z.string(), status: z.enum(['passed', 'failed', 'skipped']), reason: z.string() })),
  /** For the project's `file` route. */
  pictures: z.array(z.string()),
  /** Time spent working, which leaves out waiting for the user. */
  elapsedMs: z.number(),
  costUsd: z.number(),
  /** How it ended. */
  message: z.string(),
  /** The same as it is worded for a terminal, where that says more. The page offers it to be copied. */
  forHelper: z.string().nullable(),
  /** After a refusal: a request that can be built. */
  instead: z.string().nullable(),
  /** The user took the nearest ready-made app, though it lacks something. */
  isNearest: z.boolean(),
  questions: z.array(Question),
  permissions: z.array(z.object({ subject: z.string(), reason: z.string() })),
  /** Once delivered: the features that are new, what was chosen for the user, and the reviews that nobody did. */
  features: z.array(z.string()),
  choices: z.array(z.string()),
  unreviewed: z.array(z.string()),
})
export type Build = z.infer<typeof Build>

export const AppCard = z.object({
  id: z.string(),
  name: z.string(),
  folder: z.string(),
  description: z.string(),
  accent: z.string().nullable(),
  /** On the server's desktop. Only the operator can, and only an app that nobody else could change. */
  canOpen: z.boolean(),
  /** In the list: the name of the invited user who made it, unless that is the caller. */
  maker: z.string().optional(),
  /** Whether there is an app to open. What follows is null until then. */
  isDelivered: z.boolean(),
  deliveredAt: z.string().nullable(),
  icon: z.string().nullable(),
  screenshot: z.string().nullable(),
})
export type AppCard = z.infer<typeof AppCard>

export const RemovedApp = z.object({
  id: z.string(),
  name: z.string(),
  removedAt: z.string(),
  /** Null if the app never kept anything. */
  dataFolder: z.string().nullable(),
})
export type RemovedApp = z.infer<typeof RemovedApp>

const Version = z.object({ number: z.number(), request: z.string(), at: z.string(), isCurrent: z.boolean() })

export const AppDetail = AppCard.extend({ features: z.array(z.string()), versions: z.array(Version) })
export type AppDetail = z.infer<typeof AppDetail>

export const ShareOrder = z.object({
  format: z.enum(['run', 'deb']).default('run'),
  withData: z.boolean().default(false),
})
export type ShareOrder = z.infer<typeof ShareOrder>

export const Shared = z.object({ name: z.string(), path: z.string(), bytes: z.number(), note: z.string() })
export type Shared = z.infer<typeof Shared>
