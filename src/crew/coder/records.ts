import type { TaskRow } from '../../desk/records.ts'
import type { Db } from '../../store/database.ts'
import type { Tables } from '../../store/tables.ts'
import type { Crew } from '../crew.ts'
import { short } from '../deploy/records.ts'
import { type JobContext, Unreachable } from '../jobs.ts'
import { announce, type News } from '../timeline.ts'

export type Charge = Tables['crew_tasks']

export const findCharge = ({ store }: Crew, taskId: string): Promise<Charge | undefined> =>
  store.db.selectFrom('crew_tasks').selectAll().where('id', '=', taskId).executeTakeFirst()

export const openCharges = ({ store }: Crew, projectId: string): Promise<Charge[]> =>
  store.db
    .selectFrom('crew_tasks')
    .selectAll()
    .where((row) => row.and({ project_id: projectId, is_over: 0 }))
    .orderBy('id')
    .execute()

export async function saveCharge(tx: Db, { id }: Pick<Charge, 'id'>, changes: Partial<Charge>): Promise<void> {
  await tx.updateTable('crew_tasks').set(changes).where('id', '=', id).execute()
}

/** By its number alone, since an issue's author may have written its title. */
export const nameOf = ({ number }: Pick<TaskRow, 'number'>): string => `Task #${number}`

export const shownCommit = (commit: string): string => `\`${short(commit)}\``

export function report(tx: Db, task: TaskRow, { key, ...news }: Omit<News, 'author'>): Promise<boolean> {
  return announce(tx, task.project_id, {
    key: `${task.id} ${key}`,
    author: 'coder',
    link: `/desk/tasks/${task.id}`,
    isChat: true,
    ...news,
  })
}

/** For a `catch`: says once that the forge is down, and leaves the job to be tried again. */
export const tellOfDelay =
  ({ crew, projectId }: JobContext, task: TaskRow, key: string, state: string) =>
  async (error: unknown): Promise<never> => {
    if (error instanceof Unreachable) {
      const text = `${nameOf(task)} ${state}. ${error.message} It is tried again.`
      await crew.commit(projectId, (tx) => report(tx, task, { key: `delay ${key}`, tone: 'bad', text }))
    }
    throw error
  }

/** Has Coder look at the task again. */
export function lookAgain(
  crew: Crew,
  tx: Db,
  { id, project_id: projectId }: Pick<Charge, 'id' | 'project_id'>,
): Promise<boolean> {
  return crew.enqueue(tx, { kind: 'task.changed', projectId, payload: { taskId: id }, lane: id })
}
