import { CREW_SCHEMA } from '../store/crew/index.ts'
import type { Db } from '../store/database.ts'
import { now } from '../store/store.ts'
import type { Crew } from './crew.ts'
import { forgetSecrets } from './secrets.ts'

/** Tells Coder of each change to a task that Crew looks after, and at a start of those that it may have missed. */
export async function watchTasks(crew: Crew): Promise<void> {
  const { store } = crew
  const watched = store.db.selectFrom('crew_tasks').select(['id', 'project_id']).where('is_over', '=', 0)
  async function tell(tasks: typeof watched): Promise<void> {
    for (const { id, project_id: projectId } of await tasks.execute())
      await store.commit(projectId, [], (tx) =>
        crew.enqueue(tx, { kind: 'task.changed', projectId, payload: { taskId: id }, lane: id }),
      )
  }
  store.subscribe(({ runId, event }) => {
    if (event.type === 'task.changed') tell(watched.where('id', '=', runId)).catch(console.error)
  })
  await tell(watched)
}

/** The note is a setting of no project, and stays until all of that project's data has gone. */
export const noteRemoval = (tx: Db, projectId: string): Promise<unknown> =>
  tx.insertInto('crew_settings').values({ id: projectId, project_id: '', value: '{}', created_at: now() }).execute()

export const forgetRemoved = (crew: Crew): Promise<void> =>
  crew.desk.inTurn('removed projects', async () => {
    const { db } = crew.store
    for (const { id } of await db.selectFrom('crew_settings').select('id').where('project_id', '=', '').execute()) {
      await forgetProject(crew, id)
      await db.deleteFrom('crew_settings').where('id', '=', id).execute()
    }
  })

async function forgetProject(crew: Crew, projectId: string): Promise<void> {
  const { db } = crew.store
  await db.deleteFrom('schedules').where('project_id', '=', projectId).execute()
  await db.deleteFrom('queue').where('lane', 'like', `${projectId} %`).execute()
  await (await import('./missions/retention.ts')).forgetRuns(crew, projectId)
  for (const [name, { columns }] of Object.entries(CREW_SCHEMA))
    if ('project_id' in columns)
      await db
        .deleteFrom(name as 'timeline')
        .where('project_id', '=', projectId)
        .execute()
  await db.deleteFrom('counters').where('name', '=', `tickets ${projectId}`).execute()
  await forgetSecrets(crew, projectId)
  ;(await import('./monitor/tidy.ts')).forgetLogs(crew, projectId)
}
