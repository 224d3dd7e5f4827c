import { z } from 'zod'

/** The events that make up a run's log. Both engines give the same ones. */
export const LogEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('note'), text: z.string() }),
  z.object({ type: z.literal('user.said'), text: z.string() }),
  z.object({ type: z.literal('model.replied'), conversation: z.string(), text: z.string(), costUsd: z.number() }),
  z.object({ type: z.literal('model.retrying'), reason: z.string(), waitMs: z.number() }),
  z.object({
    type: z.literal('tool.started'),
    conversation: z.string(),
    /** Shared with its `tool.finished`. */
    call: z.string(),
    name: z.string(),
    summary: z.string(),
  }),
  z.object({
    type: z.literal('tool.finished'),
    conversation: z.string(),
    call: z.string(),
    name: z.string(),
    failed: z.boolean(),
    /** A few kilobytes of the result. */
    output: z.string().optional(),
    /** What a file tool changed, as a unified diff. */
    diff: z.string().optional(),
  }),
  z.object({ type: z.literal('approval.requested'), id: z.string(), subject: z.string(), reason: z.string() }),
  z.object({ type: z.literal('approval.decided'), id: z.string(), approved: z.boolean() }),
  z.object({ type: z.literal('approval.withdrawn'), id: z.string() }),
])
export type LogEvent = z.infer<typeof LogEvent>

export const LogEntry = z.object({ seq: z.number(), at: z.string(), event: LogEvent })
export type LogEntry = z.infer<typeof LogEntry>

export const Log = z.object({
  /** The oldest first. */
  entries: z.array(LogEntry),
  hasEarlier: z.boolean(),
  hasLater: z.boolean(),
  /** What is arriving right now: the text of a reply, or the end of a running command's output. */
  live: z.object({ kind: z.enum(['text', 'output']), text: z.string() }).nullable(),
})
export type Log = z.infer<typeof Log>
