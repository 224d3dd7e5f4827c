// What the judge keeps about a task from one judgement to the next, with the reports of its runs.
import type { Assignment } from '../assignment.ts'
import type { Evidence } from './claim.ts'

interface Notes {
  /** The repository's, when the work began. */
  checks: string[]
  /** The last that was given, with the text of the criterion that each was for. */
  evidence: (Evidence & { text: string })[]
}

export async function readNote<Kind extends keyof Notes>(
  { desk, task }: Assignment,
  kind: Kind,
): Promise<Notes[Kind] | undefined> {
  const row = await desk.store.db
    .selectFrom('reports')
    .innerJoin('task_runs', 'task_runs.id', 'reports.run_id')
    .select('reports.content')
    .where('task_runs.task_id', '=', task.id)
    .where('reports.kind', '=', kind)
    .orderBy('reports.id', 'desc')
    .limit(1)
    .executeTakeFirst()
  return row && JSON.parse(row.content)
}

export async function addNote<Kind extends keyof Notes>(
  { run }: Assignment,
  kind: Kind,
  content: Notes[Kind],
): Promise<void> {
  const row = { ...run.newRow(), kind, content: JSON.stringify(content) }
  await run.write([], (tx) => tx.insertInto('reports').values(row).execute())
}

/** The first call fixes them, so that none can be dropped while the work goes on. Those added since count too. */
export async function checksOf(assignment: Assignment): Promise<string[]> {
  const { checks } = assignment.repository
  const first = await readNote(assignment, 'checks')
  if (!first) await addNote(assignment, 'checks', checks)
  return [...new Set([...(first ?? []), ...checks])]
}
