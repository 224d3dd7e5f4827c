import type { Repository } from '../../contracts/projects.ts'
import type { Desk } from '../desk.ts'
import type { TaskRow } from '../records.ts'

/** The server from which a node gets the code that it lacks, and which keeps the files of Coder's tasks. */
export interface Origin {
  /** Clones it unless this node has a copy. Says what is missing where there is no server to clone from. */
  requireCopy(repository: Pick<Repository, 'id' | 'folder'>): Promise<void>
  /** Takes in a commit that this node lacks, if the server has it. */
  fetchMissing(task: TaskRow, commit: string): Promise<void>
  /** Pushes the worktree as it stands. If the server is down it does so later, and throws only if the task has moved. */
  save(task: TaskRow): Promise<void>
  /** Readies this node for the task: its base branch is fresh, and its folder is as it was last saved. */
  restore(task: TaskRow): Promise<void>
  /** The saved commit, where that and not this node's folder is the task's work. */
  savedElsewhere(task: TaskRow): Promise<string | undefined>
  /** For a task that has ended. */
  release(task: TaskRow): Promise<void>
}

/** A single box has all of its files already. */
export const sharedOrigin = async (desk: Desk): Promise<Origin | undefined> =>
  desk.settings.databaseUrl ? desk.origin?.() : undefined

export const checkpoint = async (desk: Desk, task: TaskRow): Promise<void> => (await sharedOrigin(desk))?.save(task)
