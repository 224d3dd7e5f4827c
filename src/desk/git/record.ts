import { refusal } from '../../contracts/errors.ts'
import type { Desk } from '../desk.ts'
import { findTask, saveTask, type TaskRow } from '../records.ts'

/** Kept as JSON in the task's `worktree`. */
export interface Worktree {
  /** The user's own checkout. */
  repository: string
  path: string
  branch: string
  baseBranch: string
  /** What the task's changes are measured from. */
  baseCommit: string
  /** Whether the set-up command has passed in this folder. */
  isSetUp: boolean
  isReclaimed: boolean
  /** The commit made for the base branch, noted before that branch moves, and the task's commit that it holds. */
  mergeCommit?: string
  mergedFrom?: string
  pushedCommit?: string
  /** The commit of the task's branch that the base branch is known to have taken in. */
  deliveredCommit?: string
  /** Where the branch stood when the folder was reclaimed. */
  lastCommit?: string
}

export const worktreeOf = (task: TaskRow): Worktree | undefined => JSON.parse(task.worktree ?? 'null') ?? undefined

export function requireWorktree(task: TaskRow): Worktree {
  const worktree = worktreeOf(task)
  if (!worktree || worktree.isReclaimed) throw refusal('The task has no worktree.')
  return worktree
}

/** Reads it anew, since a run and an action can each hold a copy of the task. */
export async function storedWorktree({ store }: Desk, task: TaskRow): Promise<Worktree | undefined> {
  task.worktree = (await findTask(store, task.id)).worktree
  return worktreeOf(task)
}

export async function saveWorktree({ store }: Desk, task: TaskRow, worktree: Worktree): Promise<void> {
  const text = JSON.stringify(worktree)
  if (text !== task.worktree) await saveTask(store, task, { worktree: text })
}
