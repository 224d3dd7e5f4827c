import type { Verdict } from '../../contracts/tasks.ts'
import type { Assignment } from '../assignment.ts'

/** How the implementation's conversation ended. */
export interface Claim {
  text: string
  result: unknown
}

/** `commit` holds the worktree as it stands. With no claim, the agent never said that it had finished. */
export declare function judge(assignment: Assignment, commit: string, claim: Claim | undefined): Promise<Verdict>
