import type { Merging } from '../../contracts/changes.ts'
import type { Desk } from '../desk.ts'
import { reclaim } from '../git/worktree.ts'
import type { Standing } from '../records.ts'

export declare function merge(desk: Desk, id: string): Promise<Merging>
export declare function catchUp(desk: Desk, id: string): Promise<Standing>
export declare function openPullRequest(desk: Desk, id: string): Promise<{ url: string }>
/** Closes the tasks that were merged elsewhere, and reclaims worktrees that a crash left behind. */
export async function sweep(desk: Desk): Promise<void> {
  const ended = desk.store.db.selectFrom('tasks').select('id').where('status', 'in', ['done', 'closed'])
  for (const { id } of await ended.where('worktree', 'like', '%"isReclaimed":false%').execute())
    await desk.withTask(id, (task) => reclaim(desk, task))
}
