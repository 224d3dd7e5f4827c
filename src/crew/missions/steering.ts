// What the user, or the orchestrator for them, can do to a mission's course.
import { OPEN_MISSION } from '../../contracts/crew/missions.ts'
import { VibeError } from '../../contracts/errors.ts'
import { resume, stop, tell } from '../../desk/flow/actions.ts'
import { queued } from '../../desk/flow/standing.ts'
import { saveTask, type TaskRow } from '../../desk/records.ts'
import { actingAs } from '../../store/actor.ts'
import { nextMonth } from '../../store/allowance.ts'
import type { Db } from '../../store/database.ts'
import { lookAgain } from '../coder/records.ts'
import type { Crew } from '../crew.ts'
import type { Handler } from '../jobs.ts'
import { withdrawReviews } from '../reviews.ts'
import { changeMission, endMission, enqueueWork, findMission, followersOf } from './missions.ts'

function taskOf({ store }: Crew, missionId: string): Promise<TaskRow | undefined> {
  const tasks = store.db.selectFrom('crew_tasks').innerJoin('tasks', 'tasks.id', 'crew_tasks.id').selectAll('tasks')
  return tasks.where('mission_id', '=', missionId).executeTakeFirst()
}

export async function stopMission(crew: Crew, id: string): Promise<void> {
  const { project_id, title, status } = await findMission(crew.store.db, id)
  if (status !== 'stopped' && !OPEN_MISSION.includes(status))
    throw new VibeError('refused', 'This mission has ended already.')
  const task = await taskOf(crew, id)
  await crew.commit(project_id, async (tx) => {
    await endMission(crew, tx, id, 'stopped', `"${title}" was stopped.`)
    if (!task) return
    await withdrawReviews(tx, project_id, `code ${task.id} `)
    // For one that is being offered just now.
    await lookAgain(crew, tx, task)
  })
  if (task) await stop(crew.desk, task.id)
}

export async function retryMission(crew: Crew, id: string): Promise<void> {
  async function reopen(tx: Db, missionId: string): Promise<void> {
    const mission = await changeMission(tx, missionId, ['failed', 'stopped'], { status: 'queued', report: '' })
    if (!mission) throw new VibeError('refused', 'Only a mission that failed or was stopped can be tried again.')
    await enqueueWork(crew, tx, mission)
    for (const follower of await followersOf(tx, missionId, 'failed')) await reopen(tx, follower.id)
  }
  await crew.commit((await findMission(crew.store.db, id)).project_id, (tx) => reopen(tx, id))
}

/** Gives Coder's task what its mission has been told since. */
export async function passOnToCoder(crew: Crew, missionId: string): Promise<void> {
  const { db } = crew.store
  const task = await taskOf(crew, missionId)
  if (!task) return
  if ((await findMission(db, missionId)).status === 'stopped') return void (await stop(crew.desk, task.id))
  const told = await db
    .selectFrom('mission_messages')
    .selectAll()
    .where((row) => row.and({ mission_id: missionId, is_passed_on: 0 }))
    .orderBy('created_at')
    .execute()
  for (const { id, text } of told)
    await tell(crew.desk, task.id, text, (tx) =>
      tx.updateTable('mission_messages').set({ is_passed_on: 1 }).where('id', '=', id).execute(),
    )
  // A crash can come between storing a message and queueing the task for it.
  const unread = db.selectFrom('follow_ups').innerJoin('task_runs', 'task_runs.id', 'run_id').select('run_id')
  if (told.length === 0 && task.status === 'review' && (await unread.where('task_id', '=', task.id).executeTakeFirst()))
    await tell(crew.desk, task.id, '')
}

/** After the daily limit has changed. Whatever is still held pauses again without a request. */
export async function wakePaused(crew: Crew, projectId: string): Promise<void> {
  const { db } = crew.store
  await crew.commit(projectId, async (tx) => {
    for (const kind of ['mission.work', 'support.work'] as const) await crew.queueOf(kind).hurryProject(tx, projectId)
  })
  const paused = db.selectFrom('crew_tasks').innerJoin('tasks', 'tasks.id', 'crew_tasks.id').select('tasks.id')
  for (const { id } of await paused
    .where((row) => row.and({ 'tasks.project_id': projectId, status: 'paused', is_over: 0 }))
    .execute())
    await actingAs(undefined, () => resume(crew.desk, id))
}

export const followLimits: Handler<'limits.changed'> = async ({ crew, projectId }) => {
  await wakePaused(crew, projectId)
  const paused = crew.store.db.selectFrom('tasks').select('id').where('project_id', '=', projectId)
  for (const { id } of await paused.where('resume_at', '=', nextMonth().toISOString()).execute())
    await crew.desk.withTask(
      id,
      async (task) => task.status === 'paused' && saveTask(crew.store, task, queued(task.step!)),
    )
}
