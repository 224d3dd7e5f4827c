import { z } from 'zod'
import { defineTool, type Tool } from '../../agent/tool.ts'
import { Line } from '../../contracts/plan.ts'
import { JudgedPass } from '../../contracts/review.ts'
import { describeChanges } from '../app/changes.ts'
import type { Build } from '../build.ts'
import { describeFindings } from '../gates/code-rules.ts'
import type { Judgement } from '../gates/review.ts'
import { screenshotsOf } from '../gates/use.ts'
import { briefing, converse, instructions, kitGuide, stagingTools } from './converse.ts'
import { captioned, describePlan } from './implementer.ts'

const SHOWN_CHARS = 80_000

const Found = z.object({
  pass: JudgedPass,
  severity: z.enum(['high', 'low']),
  problem: z.string().min(1).max(400).describe('What goes wrong for the user, in words that a non-programmer follows.'),
  fix: z
    .string()
    .max(1500)
    .default('')
    .describe('For the programmer, when high: where the cause is, and what to change.'),
})

export const readingTools = (build: Build): Tool[] => stagingTools(build).filter(({ mutates }) => !mutates)

export function describeCode({ app, plan, state, startingPoint }: Build): string {
  const changes = describeChanges(app.staging, startingPoint)
  const cut = changes.length > SHOWN_CHARS ? '\n(Cut short here: read the other files in src/renderer.)' : ''
  const start = `It starts from ${state.base ? 'the app as it was' : `the blueprint ${plan.blueprint}`}, with the params ${JSON.stringify(plan.params)}.`
  return `# Code\n${start}\n${changes.slice(0, SHOWN_CHARS) || 'Nothing else was written.'}${cut}`
}

const bulleted = (title: string, lines: string[]): string | false =>
  lines.length > 0 && `# ${title}\n${lines.map((line) => `- ${line}`).join('\n')}`

export async function review(build: Build): Promise<Judgement> {
  const { plan, state, parts } = build
  const submit = defineTool({
    name: 'submit_review',
    description: 'Hand in the review.',
    input: z.object({ findings: z.array(Found).max(12), notes: z.record(JudgedPass, Line(300)) }),
    run({ findings, notes }) {
      // A model that was shown no screenshots has not judged the looks, whatever it says.
      const { design: _, assets: __, ...unseen } = notes
      return { finish: { findings, notes: parts.engine!.model?.seesImages === false ? unseen : notes } }
    },
  })
  const text = [
    describePlan(build, plan),
    bulleted(
      'Requirements that this change retires',
      plan.retired.map(({ text: promise, because }) => `${promise} (because of "${because}")`),
    ),
    bulleted(
      'Evidence',
      state.gates.map(({ name, status, reason }) => `${name} ${status}: ${reason}`),
    ),
    bulleted(
      'Pictures that were made to order',
      Object.entries(plan.pictures).map(([name, wanted]) => `${name}: ${wanted}`),
    ),
    bulleted('What the user will be told', [...plan.choices, ...plan.limits]),
    state.findings.length > 0 &&
      `# An earlier review's findings. See that the high ones are mended, and repeat any that still hold\n${describeFindings(state.findings)}`,
    describeCode(build),
  ]
  return converse(build, {
    name: `review-${state.trials}`,
    system: [instructions('reviewer'), kitGuide()],
    prompt: [...(await briefing(build, ...text)), ...screenshotsOf(state.gates).flatMap(captioned)],
    tools: [...readingTools(build), submit],
  })
}
