import type { Merging } from '../../contracts/changes.ts'
import type { Desk } from '../desk.ts'
import type { Standing } from '../records.ts'

export declare function merge(desk: Desk, id: string): Promise<Merging>
export declare function catchUp(desk: Desk, id: string): Promise<Standing>
export declare function openPullRequest(desk: Desk, id: string): Promise<{ url: string }>
/** Closes the tasks that were merged elsewhere, and reclaims worktrees that a crash left behind. */
export declare function sweep(desk: Desk): Promise<void>
