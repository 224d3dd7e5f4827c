import { defineTool, type Tool, type ToolContext, ToolError } from '../../agent/tool.ts'
import type { Assignment } from '../assignment.ts'
import { Change } from '../judge/change.ts'
import { type Evidence, Report } from '../judge/claim.ts'
import { faultOfCommand, faultOfLines } from '../judge/evidence.ts'
import { addNote } from '../judge/notes.ts'
import { fromRoot } from '../spec/files.ts'
import { checkSpec } from '../spec/spec.ts'
import { Findings, writeSpec } from '../spec/write.ts'

function sendBack(faults: string[], advice: string): void {
  if (faults.length > 0) throw new ToolError(['Not accepted:', ...faults.map((f) => `- ${f}`), advice].join('\n'))
}

export function submitSpecTool(assignment: Assignment): Tool {
  const rooted = <T extends { path: string }>(entry: T): T => ({
    ...entry,
    path: fromRoot(assignment.worktree.path, entry.path),
  })
  return defineTool({
    name: 'submit_spec',
    description: 'Hand in the whole spec, which ends the investigation. Its paths, lines and quotes are checked.',
    input: Findings,
    async run(findings) {
      const text = writeSpec({
        ...findings,
        evidence: findings.evidence.map(rooted),
        files: findings.files.map(rooted),
      })
      sendBack(await checkSpec(assignment, text), 'Look again, and submit the whole spec once more.')
      return { finish: text }
    },
  })
}

/** It sends back what the judge would not take, while the agent can still mend it. */
export function finishTool(assignment: Assignment, criteria: string[], checks: string[]): Tool {
  async function faultsOf(given: Evidence[], context: ToolContext): Promise<string[]> {
    const change = await Change.of(assignment)
    // The judge turns this down whatever the evidence, and the user should hear of it.
    if (change.files.length === 0) return []
    const faults = criteria.flatMap((text, index) =>
      given.some(({ criterion }) => criterion === index + 1) ? [] : `Criterion ${index + 1} has no evidence: ${text}`,
    )
    for (const each of given) {
      const fault = await (each.command
        ? faultOfCommand(assignment, checks, each.command, context)
        : faultOfLines(assignment, change, each))
      if (fault) faults.push(`Criterion ${each.criterion}: ${fault}.`)
    }
    return faults
  }

  return defineTool({
    name: 'finish',
    description: 'End the work and hand it to the judge.',
    input: Report,
    async run(report, context) {
      const given = report.evidence.flatMap(({ criteria: numbers, ...entry }) =>
        [...new Set(numbers)].filter((each) => each <= criteria.length).map((criterion) => ({ ...entry, criterion })),
      )
      if (report.outcome === 'done' && criteria.length > 0)
        sendBack(await faultsOf(given, context), 'Mend that, or finish as partial and say what is not met.')
      const noted = given.map((each) => ({ ...each, text: criteria[each.criterion - 1]! }))
      await addNote(assignment, 'evidence', context.redactor.json(noted))
      return { finish: report }
    },
  })
}
