// Makes what an approved PRD asks for. Every step is stored under an id of the review's, so it happens once.
import { MAX_NOTE_CHARS } from '../../contracts/crew/missions.ts'
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import { addTask } from '../../desk/board/tasks.ts'
import { order } from '../../make/shelf/orders.ts'
import { deciderOf } from '../../store/audit.ts'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import type { JobContext } from '../jobs.ts'
import type { ReviewRow } from '../reviews.ts'
import { announce } from '../timeline.ts'
import { addNote } from '../tools/notes.ts'
import type { Plan } from './prd.ts'

async function addTasks({ crew, projectId }: JobContext, reviewId: string, plan: Plan): Promise<string> {
  const { db } = crew.store
  /** Nothing for one that the user has deleted meanwhile. */
  const taskAt = (index: number): Promise<{ id: string; position: number } | undefined> =>
    db
      .selectFrom('prd_tasks')
      .innerJoin('tasks', 'tasks.id', 'task_id')
      .select(['tasks.id', 'position'])
      .where('prd_tasks.id', '=', `${reviewId} ${index}`)
      .executeTakeFirst()
  for (const [index, { title, description, needs }] of plan.tasks.entries()) {
    const id = `${reviewId} ${index}`
    if (await db.selectFrom('prd_tasks').select('id').where('id', '=', id).executeTakeFirst()) continue
    const dependsOn = (await Promise.all(needs.map(taskAt))).flatMap((task) => task?.id ?? [])
    const above = await taskAt(index - 1)
    async function record(tx: Db, task_id: string): Promise<void> {
      await tx.insertInto('prd_tasks').values({ id, project_id: projectId, task_id, created_at: now() }).execute()
      // A new card goes on top, but cards that share a place stand in the order of their making.
      if (above) await tx.updateTable('tasks').set({ position: above.position }).where('id', '=', task_id).execute()
    }
    await addTask(crew.desk, projectId, { title, description, dependsOn, labels: ['prd'], images: [] }, record)
  }
  const { length } = plan.tasks
  return `${length === 1 ? 'Its task is' : `Its ${length} tasks are`} on the board, not started.`
}

async function orderApp({ crew, projectId }: JobContext, reviewId: string, { request }: Plan): Promise<string> {
  const ordered = await crew.store.db.selectFrom('jobs').select('id').where('id', '=', reviewId).executeTakeFirst()
  // The app belongs to whoever approved its PRD.
  const userId = (await deciderOf(crew.store.db, projectId, reviewId)) ?? OPERATOR
  if (!ordered)
    await order(crew.workshop, { userId, via: 'session' }, { request, attachments: [] }, undefined, reviewId)
  return 'Make has its app request.'
}

export async function makePlan(context: JobContext, { id }: ReviewRow, plan: Plan): Promise<void> {
  const { crew, projectId } = context
  const outcome = await (plan.request ? orderApp : addTasks)(context, id, plan)
  const text = `The PRD ${JSON.stringify(plan.title)} is approved. ${outcome}`
  const link = plan.request ? `/builds/${id}` : `/desk/projects/${projectId}`
  await crew.commit(projectId, (tx) =>
    announce(tx, projectId, { key: `prd ${id}`, author: 'atlas', tone: 'good', text, link, isChat: true }),
  )
}

/** A long one takes several notes. */
export async function keepPrd({ crew, projectId }: JobContext, { id, content }: ReviewRow, plan: Plan): Promise<void> {
  const parts = content!.match(new RegExp(`.{1,${MAX_NOTE_CHARS}}`, 'gs'))!
  for (const [index, text] of parts.entries()) {
    const title = `PRD: ${plan.title}${parts.length > 1 ? ` (${index + 1} of ${parts.length})` : ''}`
    await addNote(crew, projectId, { title, text, isPublic: false }, 'atlas', `${id}-${index}`)
  }
}
