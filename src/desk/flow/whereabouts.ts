// Which node can work on a task.
import type { Db } from '../../store/database.ts'
import type { TaskRow } from '../records.ts'

export const awayNote = (node: string): string =>
  `This task's files are on node ${node}, which is away. It goes on when that is back.`

/** Crew keeps its tasks' files on Gitea, from where any node can take them. One with no files yet can begin anywhere. */
export async function canTravel(db: Db, task: Pick<TaskRow, 'id' | 'node' | 'repository_id'>): Promise<boolean> {
  const linked = db.selectFrom('gitea_links').select('id').where('id', '=', task.repository_id)
  const saved = db.selectFrom('checkpoints').select('id').where('id', '=', task.id).where('holder', '!=', '')
  const crews = db.selectFrom('crew_tasks').select('id').where('id', '=', task.id).where('is_over', '=', 0)
  return (await (task.node ? saved : crews.where(({ exists }) => exists(linked))).executeTakeFirst()) !== undefined
}
