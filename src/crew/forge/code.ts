import type { Crew } from '../crew.ts'

export interface Commit {
  id: string
  subject: string
  author: string
  at: string
}

export interface Checkout extends AsyncDisposable {
  path: string
  commit: string
}

/** A folder with exactly a commit's files, by default the base branch's: nothing uncommitted or ignored, and no `.git`. */
export declare function checkOut(
  crew: Crew,
  projectId: string,
  commit?: string,
  repositoryId?: string,
): Promise<Checkout>
/** Of the base branch, the latest first. */
export declare function recentCommits(crew: Crew, projectId: string, count: number): Promise<Commit[]>
/** Undefined if the repository has no such commit. The id may be shortened. */
export declare function findCommit(crew: Crew, projectId: string, id: string): Promise<Commit | undefined>
