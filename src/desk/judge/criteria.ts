import { clip } from '../../agent/clip.ts'
import { isGranted } from '../../agent/permissions.ts'
import { type ToolContext, ToolError } from '../../agent/tool.ts'
import { UNSANDBOXED } from '../../agent/tools/permit.ts'
import type { Verdict } from '../../contracts/tasks.ts'
import { listApprovals } from '../../store/approvals.ts'
import type { Assignment } from '../assignment.ts'
import { type Case, oldCodeWith } from './case.ts'
import type { Evidence } from './claim.ts'
import { faultOfCommand, faultOfLines, placeOf } from './evidence.ts'
import { AS_IT_STANDS, shown } from './trials.ts'

/** A slower command is not run again just to tell the reviewer more. */
const CHEAP_MS = 60_000
const CARD_CHARS = 100
/** So that neither a pipe nor a later command hides a failure. */
const STRICT = 'set -eo pipefail\n'
const IN_EMPTY_FOLDER = `${STRICT}cd "$(mktemp -d)"\n`
const INLINE_CODE = /\s(-[ecp]|--eval|--print)\s|^(test|\[)\s/

interface Finding {
  /** `refuted`: its command ran and failed, which no other evidence makes up for. */
  status: 'run' | 'cited' | 'unverified' | 'refuted'
  passedBefore?: boolean
  said: string
  output?: string
}

/** The judge asks nobody: `finish` did. */
function givenBefore({ project, run }: Assignment): ToolContext['requireApproval'] {
  return async (subject, reason) => {
    if (isGranted(subject, project.grants)) return
    const approved = (await listApprovals(run)).filter(({ status }) => status === 'approved')
    if (!approved.some((each) => each.reason === reason || (subject === UNSANDBOXED && each.subject === subject)))
      throw new ToolError('It was not approved.')
  }
}

async function verifyCommand(matter: Case, command: string): Promise<Finding> {
  const { assignment, checks, trials, yardsticks } = matter
  const fault = await faultOfCommand(assignment, checks, command, { requireApproval: givenBefore(assignment) })
  if (fault) return { status: 'unverified', said: fault }

  const prelude = checks.includes(command) ? '' : STRICT
  const now = await trials.run(command, AS_IT_STANDS, prelude)
  if (!now.passed) return { status: 'refuted', said: `\`${command}\` fails`, output: shown(now) }
  const ran = `Run by the judge: \`${command}\` passes`
  const oldCode = oldCodeWith(matter, yardsticks, 'on the old code')
  const isCompared = now.durationMs <= CHEAP_MS && oldCode.undone.length > 0
  if (isCompared && !(await trials.run(command, oldCode, prelude)).passed)
    return { status: 'run', said: `${ran}, and fails on the code as it was.` }
  const nowhere = { ...AS_IT_STANDS, label: 'in an empty folder' }
  if (prelude && INLINE_CODE.test(command) && (await trials.run(command, nowhere, IN_EMPTY_FOLDER)).passed)
    return { status: 'unverified', said: `\`${command}\` passes even in an empty folder, so it proves nothing` }
  return {
    status: 'run',
    passedBefore: isCompared,
    said: `${ran}${isCompared ? ', but also on the code as it was' : ''}.`,
  }
}

async function verify(matter: Case, evidence: Evidence): Promise<Finding> {
  if (evidence.command) return verifyCommand(matter, evidence.command)
  const fault = await faultOfLines(matter.assignment, matter.change, evidence)
  if (fault) return { status: 'unverified', said: fault }
  return { status: 'cited', said: `Cited, not run: ${placeOf(matter.assignment, evidence)} is part of the change.` }
}

export async function judgeCriteria(matter: Case, criteria: string[], given: Evidence[]): Promise<Verdict['criteria']> {
  const judged: Verdict['criteria'] = []
  const [bare, unrun, heldBefore]: [number[], number[], number[]] = [[], [], []]
  for (const [index, text] of criteria.entries()) {
    const findings: (Finding & Evidence)[] = []
    for (const each of given.filter(({ criterion }) => criterion === index + 1))
      findings.push({ ...each, ...(await verify(matter, each)) })
    const good = findings.filter(({ status }) => status === 'run' || status === 'cited')
    const fault = findings.find(({ status }) => status === 'refuted') ?? (good.length === 0 ? findings[0] : undefined)
    if (findings.length === 0) bare.push(index + 1)
    else if (fault) matter.missing.push(`Criterion ${index + 1} is not shown: ${clip(fault.said, 2 * CARD_CHARS)}.`)
    else if (good.every(({ status }) => status === 'cited')) unrun.push(index + 1)
    else if (good.every(({ status, passedBefore }) => passedBefore || status === 'cited')) heldBefore.push(index + 1)
    const evidence = fault
      ? `Not shown: ${fault.said}.${fault.output ? `\n${fault.output}` : ''}`
      : good.map(({ said, shows }) => `${said} The agent says: ${shows}`).join('\n')
    judged.push({ text, isMet: good.length > 0 && !fault, evidence })
  }
  const named = (numbers: number[]): string => `criteri${numbers.length > 1 ? 'a' : 'on'} ${numbers.join(', ')}`
  const which = bare.length === 1 ? `: ${clip(criteria[bare[0]! - 1]!, CARD_CHARS)}` : '.'
  if (bare.length > 0) matter.missing.push(`There is no evidence for ${named(bare)}${which}`)
  if (unrun.length > 0) matter.remarks.push(`No command shows ${named(unrun)}, so read the cited lines.`)
  if (heldBefore.length > 0) matter.remarks.push(`The evidence for ${named(heldBefore)} passes without the change too.`)
  return judged
}
