import { defineTool, type Tool, ToolError } from '../../agent/tool.ts'
import type { Assignment } from '../assignment.ts'
import { Report } from '../judge/claim.ts'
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

export function finishTool(_assignment: Assignment): Tool {
  return defineTool({
    name: 'finish',
    description: 'End the work and hand it to the judge.',
    input: Report,
    run: (report) => ({ finish: report }),
  })
}
