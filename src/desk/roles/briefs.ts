import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Work } from '../../agent/engines/engine.ts'
import { textBlock } from '../../contracts/messages.ts'
import type { Verdict } from '../../contracts/tasks.ts'
import type { Assignment } from '../assignment.ts'
import { readSpec } from '../spec/read.ts'
import { criteriaOf } from '../spec/spec.ts'
import { finishTool, submitSpecTool } from './tools.ts'

export type Brief = Pick<Work, 'system' | 'prompt' | 'tools' | 'finishWith'>

/** The same for every task, so that providers can cache it. */
const instructions = (role: string): string => readFileSync(join(import.meta.dir, `${role}.md`), 'utf8')
const numbered = (criteria: string[]): string => criteria.map((text, index) => `${index + 1}. ${text}`).join('\n')

/** Its conversation's result is the spec's text. */
export async function investigationBrief(assignment: Assignment): Promise<Brief> {
  const { task } = assignment
  return {
    system: instructions('investigator'),
    prompt: [textBlock(`${task.title}\n\n${task.description}`)],
    tools: [submitSpecTool(assignment)],
    finishWith: 'submit_spec',
  }
}

/** `previewUrl` is set when the run has a dev server and a browser. */
export async function implementationBrief(assignment: Assignment, previewUrl?: string): Promise<Brief> {
  const { task, spec } = assignment
  const criteria = criteriaOf(task, spec)
  return {
    system: instructions('implementer'),
    prompt: [textBlock([task.title, task.description, spec?.text, numbered(criteria), previewUrl].join('\n\n'))],
    tools: [finishTool(assignment)],
    ...(criteria.length > 0 && { finishWith: 'finish' }),
  }
}

/** For an investigation that is sent back. `editedSpec` is set where the user changed the agent's text. */
export function specFeedback(feedback: string | undefined, editedSpec: string | undefined): string {
  return [feedback, editedSpec, 'Call submit_spec again with the whole spec.'].filter(Boolean).join('\n\n')
}

/** For an implementation whose spec was changed and approved again. */
export function newContract(spec: string): string {
  return `${spec}\n\n${numbered(readSpec(spec).criteria)}`
}

/** For an implementation that is told to go on after the judge turned it down. */
export function whatIsMissing(verdict: Verdict): string {
  return verdict.missing.join('\n')
}
