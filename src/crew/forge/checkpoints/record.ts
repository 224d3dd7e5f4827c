// A row names the one folder that is a task's own. Each folder pushes to a ref of its own, so one that has been
// replaced can overwrite nothing.
import { existsSync } from 'node:fs'
import { parseJson } from '../../../contracts/text.ts'
import { ownPath } from '../../../desk/git/folder.ts'
import type { Worktree } from '../../../desk/git/record.ts'
import type { Tables } from '../../../store/tables.ts'
import { readText, writeAtomic } from '../../../system/files.ts'
import type { Crew } from '../../crew.ts'

export type Checkpoint = Tables['checkpoints']

/** Lies beside a worktree that has been saved or restored. It outlasts the task's rows. */
export interface Stamp {
  holder: string
  taskId: string
  repositoryId: string
  branch: string
}

/** Gitea shows no such ref, and starts no action or webhook for it. */
export const refsOf = (taskId: string): string => `refs/vibebox/tasks/${taskId}/`

export const stampPath = (worktree: Pick<Worktree, 'path'>): string => ownPath(worktree, 'stamp.json')

export const readStamp = (worktree: Pick<Worktree, 'path'>): Stamp | undefined =>
  parseJson<Stamp>(readText(stampPath(worktree)))

export function writeStamp(worktree: Worktree, taskId: string, holder: string): void {
  const { repositoryId, branch } = worktree
  writeAtomic(stampPath(worktree), JSON.stringify({ holder, taskId, repositoryId, branch } satisfies Stamp))
}

export const findCheckpoint = ({ store }: Crew, taskId: string): Promise<Checkpoint | undefined> =>
  store.db.selectFrom('checkpoints').selectAll().where('id', '=', taskId).executeTakeFirst()

export const isHeldBy = ({ holder }: Checkpoint, worktree: Worktree): boolean =>
  readStamp(worktree)?.holder === holder && existsSync(worktree.path)

export type Call = Pick<Tables['tool_runs'], 'id' | 'name' | 'input'>

/** The implementer's calls that have been carried out since that one, the oldest first. */
export const callsAfter = ({ store }: Crew, taskId: string, callId: string): Promise<Call[]> =>
  store.db
    .selectFrom('tool_runs')
    .innerJoin('task_runs', 'task_runs.id', 'run_id')
    .select(['tool_runs.id', 'name', 'input'])
    .where((row) => row.and({ task_id: taskId, kind: 'implement' as const }))
    .where('tool_runs.id', '>', callId)
    .where('result', 'not like', '{"awaits":%')
    .orderBy('tool_runs.id')
    .execute()
