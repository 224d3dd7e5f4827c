import { CREW_SCHEMA } from '../store/crew/index.ts'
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

export async function forgetIfRemoved(crew: Crew, projectId: string): Promise<void> {
  const { db } = crew.store
  if (await db.selectFrom('projects').select('id').where('id', '=', projectId).executeTakeFirst()) return
  await db.deleteFrom('queue').where('lane', 'like', `${projectId} %`).execute()
  await (await import('./missions/retention.ts')).forgetRuns(crew, projectId)
  for (const [name, { columns }] of Object.entries(CREW_SCHEMA))
    if ('project_id' in columns)
      await db
        .deleteFrom(name as 'timeline')
        .where('project_id', '=', projectId)
        .execute()
  await db.deleteFrom('counters').where('name', '=', `tickets ${projectId}`).execute()
  forgetSecrets(crew, projectId)
  ;(await import('./monitor/tidy.ts')).forgetLogs(crew, projectId)
}
