import { z } from 'zod'

const Entry = z.object({
  criteria: z.array(z.int().min(1)).min(1).describe('The numbers of all those that this shows'),
  command: z
    .string()
    .trim()
    .max(4000)
    .refine((line) => !line.includes('\0'))
    .optional()
    .describe('Exits 0 only if they hold. The judge runs it'),
  path: z.string().trim().max(500).optional().describe("Or else a changed file, from the repository's root"),
  from: z.int().min(1).optional().describe('The first of the lines that meet them, as the file is now'),
  to: z.int().min(1).optional(),
  shows: z.string().trim().min(1).max(500).describe('One sentence: how this proves them'),
})
/** An entry, as it counts for one of its criteria. */
export type Evidence = Omit<z.infer<typeof Entry>, 'criteria'> & { criterion: number }

/** The input of `finish`. */
export const Report = z.object({
  outcome: z
    .enum(['done', 'partial', 'blocked', 'question'])
    .describe('partial: some of the task is left. blocked: you cannot go on. question: you need an answer first'),
  summary: z
    .string()
    .trim()
    .min(1)
    .max(5000)
    .describe('For the reviewer, briefly: what changed and why. Unless done, start with what is left or needed'),
  evidence: z
    .array(Entry)
    .max(1000)
    .default([])
    .describe('Between them, these cover every acceptance criterion that is met'),
})
export type Report = z.infer<typeof Report>
