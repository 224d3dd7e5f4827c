import type { ChangedFile } from '../../contracts/changes.ts'
import type { Desk } from '../desk.ts'
import type { TaskRow } from '../records.ts'
import type { Worktree } from './worktree.ts'

/** Since the base commit: up to `commit`, or else the folder as it stands, with its untracked files. */
export declare function changedFiles(desk: Desk, worktree: Worktree, commit?: string): Promise<ChangedFile[]>
export declare function fileAt(
  desk: Desk,
  worktree: Worktree,
  commit: string,
  path: string,
): Promise<Buffer | undefined>
/** Writes `specs/NUMBER-SLUG.md` into the worktree. */
export declare function keepSpec(worktree: Worktree, task: TaskRow, text: string): void
/** Whether this is a path that the daemon itself writes. */
export declare function isDaemonPath(path: string): boolean
