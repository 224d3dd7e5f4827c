import { runInWorkspace } from '../../agent/tools/command.ts'
import type { Verdict } from '../../contracts/tasks.ts'
import { succeeded } from '../../system/process.ts'
import type { Assignment } from '../assignment.ts'
import { changedFiles, isDaemonPath } from '../git/contents.ts'
import { criteriaOf } from '../spec/spec.ts'
import { Report } from './claim.ts'

/** How the implementation's conversation ended. */
export interface Claim {
  text: string
  result: unknown
}

/** `commit` holds the worktree as it stands. With no claim, the agent never said that it had finished. */
export async function judge(assignment: Assignment, commit: string, claim: Claim | undefined): Promise<Verdict> {
  const { desk, task, spec, worktree, repository, workspace, signal, redactor } = assignment
  const report = Report.safeParse(claim?.result).data
  const missing: string[] = []
  if (report && report.outcome !== 'done') missing.push(`The agent did not finish: ${report.summary}`)
  if ((await changedFiles(desk, worktree, commit)).every(({ path }) => isDaemonPath(path)))
    missing.push('Nothing was changed.')
  const checks: Verdict['checks'] = []
  for (const command of repository.checks) {
    const result = await runInWorkspace(workspace, command, { timeoutMs: 900_000, signal, redactor })
    signal.throwIfAborted()
    checks.push({ command, passed: succeeded(result), output: result.output, durationMs: result.durationMs })
    if (!succeeded(result)) missing.push(`\`${command}\` fails.`)
  }
  const criteria = criteriaOf(task, spec).map((text, index) => {
    const evidence = report?.evidence.find(({ criterion }) => criterion === index + 1)?.shows ?? ''
    if (!evidence) missing.push(`Criterion ${index + 1} has no evidence.`)
    return { text, isMet: Boolean(evidence), evidence }
  })
  const summary = report?.summary ?? claim?.text ?? ''
  return { isComplete: missing.length === 0, summary, missing, remarks: [], criteria, checks, commit }
}
