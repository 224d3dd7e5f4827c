import { VibeError } from '../../contracts/errors.ts'
import { addTask } from '../../desk/board/tasks.ts'
import { implement, investigate } from '../../desk/flow/actions.ts'
import { isUnderWay } from '../../desk/flow/standing.ts'
import { currentSpec, findTask } from '../../desk/records.ts'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import { refreshBase } from '../forge/forge.ts'
import type { JobContext } from '../jobs.ts'
import { changeMission, followUp } from '../missions/missions.ts'
import type { Mission } from '../missions/specialist.ts'
import { takeInOffer } from './offers.ts'
import { lookAgain, saveCharge } from './records.ts'

type CoderMission = Mission<{ taskId?: string; isUrgent?: boolean } | undefined>

/** `taskId` names a task of the board to take on. Otherwise a task is made of the title and the brief. */
export async function startCoder(context: JobContext, mission: CoderMission): Promise<void> {
  const { crew, projectId } = context
  const { desk, store } = crew
  await refreshBase(crew, projectId)
  const taken = await store.db
    .selectFrom('crew_tasks')
    .leftJoin('tasks', 'tasks.id', 'crew_tasks.id')
    .select('tasks.id')
    .where('mission_id', '=', mission.id)
    .executeTakeFirst()
  if (taken && !taken.id) throw new VibeError('refused', 'Its task was deleted. Ask for the work anew.')
  const task = await findTask(store, taken?.id ?? (await takeOn(context, mission)))
  if (!(await takeInOffer(crew, task)) && !isUnderWay(task)) {
    // A retry or a follow-up begins afresh, even on a task that was closed and has been opened again.
    if (task.stage !== 'done') await saveCharge(store.db, task, { retries: 0, is_over: 0 })
    // A task in spec mode stays behind its gate.
    const needsSpec = task.mode === 'spec' && !(await currentSpec(store, task.id))?.approvedAt
    await (needsSpec ? investigate : implement)(desk, task.id)
  }
  await crew.commit(projectId, async (tx) => {
    await changeMission(tx, mission.id, ['queued'], { status: 'working', report: '' })
    await lookAgain(crew, tx, task)
  })
}

async function takeOn(
  { crew, projectId }: JobContext,
  { id: missionId, title, brief, input }: CoderMission,
): Promise<string> {
  const fresh = { mission_id: missionId, retries: 0, is_over: 0 }
  const record = (tx: Db, id: string): Promise<unknown> =>
    tx
      .insertInto('crew_tasks')
      .values({ ...fresh, id, project_id: projectId, created_at: now() })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(fresh))
      .execute()
  if (!input?.taskId) {
    const priority = input?.isUrgent ? 'urgent' : 'normal'
    return (
      await addTask(
        crew.desk,
        projectId,
        { title, description: brief, mode: 'vibe', labels: ['crew'], priority, images: [] },
        record,
      )
    ).id
  }
  const task = await findTask(crew.store, input.taskId)
  const rivals = crew.store.db
    .selectFrom('crew_tasks')
    .innerJoin('missions', 'missions.id', 'mission_id')
    .select('missions.id')
  if (task.project_id !== projectId || task.stage === 'done')
    throw new VibeError('refused', 'That is no open task of this project.')
  if (await rivals.where('crew_tasks.id', '=', task.id).where('missions.status', '=', 'working').executeTakeFirst())
    throw new VibeError('refused', `Coder has task #${task.number} already.`)
  // The task has a description of its own, so the brief reaches its agent as a message. Finished work is only offered.
  if (task.status !== 'review') await followUp(crew, missionId, 'brief', brief)
  await crew.commit(projectId, (tx) => record(tx, task.id))
  return task.id
}
