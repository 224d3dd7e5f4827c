import { z } from 'zod'
import { oneLine } from '../../contracts/text.ts'
import { escaped } from './markdown.ts'

const MARKS = { change: '', new: ' (new)', delete: ' (delete)' }

const sentence = (chars: number): z.ZodString =>
  z
    .string()
    .max(chars)
    .refine((text) => oneLine(text) !== '', 'Must not be blank')
const Path = z
  .string()
  .trim()
  .max(500)
  .regex(/^[^`\x00-\x1f]+$/, 'Must be a plain path') // oxlint-disable-line no-control-regex
  .describe("From the repository's root")

export const Findings = z.object({
  refutations: z
    .array(sentence(1000))
    .min(1)
    .max(10)
    .describe('What the code contradicts: claims in the task, or explanations that you tried and ruled out, and why'),
  hypothesis: sentence(5000).describe('The cause, or the design, and the smallest change that settles it'),
  evidence: z
    .array(
      z.object({
        path: Path,
        from: z.int().min(1).describe('First line'),
        to: z.int().min(1).optional().describe('Last line'),
        quote: z.string().max(1000).optional().describe('The few words or lines that matter, exactly as they stand'),
        shows: sentence(1000),
      }),
    )
    .min(1)
    .max(20),
  files: z
    .array(z.object({ path: Path, action: z.enum(['change', 'new', 'delete']), why: sentence(500) }))
    .max(200)
    .describe('Every file that the work will touch, tests and configuration too'),
  criteria: z.array(sentence(1000)).min(1).max(20).describe('Acceptance criteria: one observable result each'),
  tests: z.array(sentence(1000)).max(20).describe('Each test to add or change, and what it expects'),
  outOfScope: z.array(sentence(1000)).max(20),
})
export type Findings = z.infer<typeof Findings>

const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n') || 'None.'

function fenced(quote: string): string {
  const fence = '`'.repeat(Math.max(2, ...(quote.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  const lines = [fence, ...quote.split(/\r\n?|\n/), fence]
  return lines.map((line) => `\n  ${line}`.trimEnd() || '\n').join('')
}

function cited({ path, from, to = from, quote, shows }: Findings['evidence'][number]): string {
  return `\`${path}:${from}${to === from ? '' : `-${to}`}\`: ${escaped(shows)}${quote?.trim() ? fenced(quote) : ''}`
}

export function writeSpec(findings: Findings): string {
  const paragraphs = findings.hypothesis.split(/\n\s*\n|\n(?=\s*(?:[-*]|\d+\.) )/)
  const sections = {
    Refutations: bullets(findings.refutations.map(escaped)),
    Hypothesis: paragraphs.map(escaped).filter(Boolean).join('\n\n'),
    Evidence: bullets(findings.evidence.map(cited)),
    Files: bullets(findings.files.map(({ path, action, why }) => `\`${path}\`${MARKS[action]}: ${escaped(why)}`)),
    'Acceptance criteria': findings.criteria.map((text, index) => `${index + 1}. ${escaped(text)}`).join('\n'),
    Tests: bullets(findings.tests.map(escaped)),
    'Out of scope': bullets(findings.outOfScope.map(escaped)),
  }
  return Object.entries(sections)
    .map(([title, body]) => `## ${title}\n\n${body}\n`)
    .join('\n')
}
