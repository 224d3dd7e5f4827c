import type { Repository } from '../../contracts/projects.ts'
import type { Confinement } from '../../system/sandbox.ts'
import type { Desk } from '../desk.ts'
import type { TaskRow } from '../records.ts'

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
}

export const worktreeOf = (task: TaskRow): Worktree | undefined => JSON.parse(task.worktree ?? 'null') ?? undefined

/**
 * Makes the worktree, or brings back one that has gone, copies the listed files in and stores it with the task.
 * One that holds no work yet moves up to the tip of its base branch.
 */
export declare function ensureWorktree(desk: Desk, task: TaskRow, repository: Repository): Promise<Worktree>
/** What lets `git` work in the sandbox, with no way to harm the user's repository or to read its credentials. */
export declare function gitInSandbox(desk: Desk, worktree: Worktree): Promise<Pick<Confinement, 'mounts' | 'env'>>
/** Commits the worktree as it stands to its branch, unless nothing has changed. Gives the branch's commit. */
export declare function snapshot(desk: Desk, task: TaskRow): Promise<string>
/** Frees the folder of a task that is halted, losing no work. Says what became of the work. */
export declare function reclaim(desk: Desk, task: TaskRow): Promise<string>
