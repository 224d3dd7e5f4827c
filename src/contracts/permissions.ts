import { z } from 'zod'

/** `careful` asks before each edit and command, `standard` allows edits and everyday commands, `free` any command. */
export const Level = z.enum(['careful', 'standard', 'free'])
export type Level = z.infer<typeof Level>

export const CommandRule = z.object({
  /** The words that a command starts with. `*` stands for any part of one word, and `a|b` for either. */
  command: z.string().trim().min(1).max(500),
  action: z.enum(['allow', 'ask', 'deny']),
})
export type CommandRule = z.infer<typeof CommandRule>

/** The command line or the diff that a request for permission is about, if it is about either. */
export const Shown = z.object({ command: z.string().optional(), diff: z.string().optional() })
export type Shown = z.infer<typeof Shown>

/** What a remembered approval holds for: commands that start with one of the names, one line, one file, or a tool. */
export const Scope = z.object({ kind: z.enum(['commands', 'line', 'file', 'other']), names: z.array(z.string()) })
export type Scope = z.infer<typeof Scope>

export const Question = z.object({
  question: z.string(),
  choices: z.array(z.object({ label: z.string(), description: z.string().default('') })),
  isMultiple: z.boolean().default(false),
})
export type Question = z.infer<typeof Question>

export const Answer = z.object({
  approved: z.boolean(),
  /** One for each question, in order. */
  answers: z.array(z.string().max(10_000)).max(20).default([]),
  /** With a denial: what the agent should do instead. */
  note: z.string().max(10_000).default(''),
})
export type Answer = z.infer<typeof Answer>
