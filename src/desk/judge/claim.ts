import { z } from 'zod'

export const Evidence = z.object({
  criterion: z.int().min(1).describe('Its number'),
  command: z
    .string()
    .trim()
    .max(4000)
    .refine((line) => !line.includes('\0'))
    .optional()
    .describe('Exits 0 only if the criterion holds. The judge runs it'),
  path: z.string().trim().max(500).optional().describe("Or else a changed file, from the repository's root"),
  from: z.int().min(1).optional().describe('The first of the lines that meet the criterion, as the file is now'),
  to: z.int().min(1).optional(),
  shows: z.string().trim().min(1).max(500).describe('One sentence: how this proves the criterion'),
})
export type Evidence = z.infer<typeof Evidence>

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
  evidence: z.array(Evidence).max(1000).default([]).describe('At least one for each acceptance criterion that is met'),
})
export type Report = z.infer<typeof Report>
