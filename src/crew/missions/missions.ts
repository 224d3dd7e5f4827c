// Every change of a mission's status. Each is stored together with the jobs that follow from it.
import { clip } from '../../agent/clip.ts'
import type { Tone } from '../../contracts/crew/core.ts'
import { type MissionStatus, OPEN_MISSION } from '../../contracts/crew/missions.ts'
import { NotFound } from '../../contracts/errors.ts'
import type { Db } from '../../store/database.ts'
import { newId, now, storable } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import type { Crew } from '../crew.ts'
import { announce } from '../timeline.ts'
import type { Dispatch } from './specialist.ts'

const MAX_REPORT_CHARS = 20_000
const TONES = { done: 'good', failed: 'bad', stopped: 'plain', waiting: 'needs-you' } satisfies Record<string, Tone>

export type MissionRow = Tables['missions']

export async function findMission(db: Db, id: string): Promise<MissionRow> {
  const mission = await db.selectFrom('missions').selectAll().where('id', '=', id).executeTakeFirst()
  if (!mission) throw new NotFound('There is no such mission.')
  return mission
}

/** Gives the row as changed, or nothing if its status was none of these. It also locks the row. */
export function changeMission(
  tx: Db,
  id: string,
  from: MissionStatus[],
  changes: Partial<MissionRow>,
): Promise<MissionRow | undefined> {
  const mission = tx.updateTable('missions').where('id', '=', id).where('status', 'in', from)
  return mission
    .set({ ...changes, updated_at: now() })
    .returningAll()
    .executeTakeFirst()
}

export function enqueueWork(crew: Crew, tx: Db, { id, project_id, specialist }: MissionRow): Promise<boolean> {
  // Strangers decide how many tickets come, so those take turns and leave room for the others.
  const [kind, lane] =
    specialist === 'support' ? (['support.work', specialist] as const) : (['mission.work', id] as const)
  return crew.enqueue(tx, { kind, projectId: project_id, payload: { missionId: id }, lane })
}

/** Gives the mission's id. Coder's becomes a task on the Desk, through `startCoder`. */
export async function dispatch(crew: Crew, tx: Db, order: Dispatch): Promise<string> {
  const { projectId, specialist, title, brief, input = null, after = null } = order
  const key = `${projectId} ${order.key}`
  // Locked, so that it cannot end without seeing this one.
  if (after) await changeMission(tx, after, OPEN_MISSION, {})
  const added = await tx
    .insertInto('missions')
    .values({
      id: newId(),
      project_id: projectId,
      key,
      specialist,
      title: storable(title),
      brief: storable(brief),
      input: JSON.stringify(input),
      after_id: after,
      status: 'queued',
      report: '',
      created_at: now(),
      updated_at: now(),
    })
    .onConflict((conflict) => conflict.column('key').doNothing())
    .returningAll()
    .executeTakeFirst()
  if (!added) return (await tx.selectFrom('missions').select('id').where('key', '=', key).executeTakeFirstOrThrow()).id
  await enqueueWork(crew, tx, added)
  return added.id
}

/** Reopens a mission's conversation with a message, such as why its draft was rejected. The key makes that happen once. */
export async function followUp(crew: Crew, missionId: string, key: string, said: string): Promise<void> {
  const { project_id } = await findMission(crew.store.db, missionId)
  const text = await (await import('./masking.ts')).masked(crew, project_id, storable(said))
  await crew.commit(project_id, async (tx) => {
    const added = await tx
      .insertInto('mission_messages')
      .values({
        id: `${missionId} ${key}`,
        project_id,
        mission_id: missionId,
        text,
        is_passed_on: 0,
        created_at: now(),
      })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .returning('id')
      .executeTakeFirst()
    if (!added) return
    const mission =
      (await changeMission(tx, missionId, ['queued', 'working', 'paused'], {})) ??
      (await changeMission(tx, missionId, ['waiting', 'done', 'failed', 'stopped'], { status: 'queued' }))!
    if (mission.run_id) await tellRun(tx, mission.run_id, text)
    await enqueueWork(crew, tx, mission)
  })
}

export const tellRun = (tx: Db, runId: string, content: string): Promise<unknown> =>
  tx.insertInto('follow_ups').values({ id: newId(), run_id: runId, content, created_at: now() }).execute()

/** Ends a mission, or leaves it waiting for the user. The report goes into the chat once, however often this is called. */
export async function endMission(
  crew: Crew,
  tx: Db,
  missionId: string,
  status: keyof typeof TONES,
  report: string,
): Promise<void> {
  // The user can finish Coder's task on the Desk after its mission has been given up.
  const from: MissionStatus[] = status === 'done' ? [...OPEN_MISSION, 'failed', 'stopped'] : OPEN_MISSION
  const text = clip(storable(report), MAX_REPORT_CHARS)
  const mission = await changeMission(tx, missionId, from, { status, report: text })
  if (!mission) return
  const { project_id, specialist } = mission
  const isChat = specialist !== 'support' || status === 'done'
  if (text)
    await announce(tx, project_id, { key: `mission ${newId()}`, author: specialist, text, tone: TONES[status], isChat })
  for (const follower of await followersOf(tx, missionId, 'queued')) await enqueueWork(crew, tx, follower)
}

export const followersOf = (db: Db, id: string, status: MissionStatus): Promise<MissionRow[]> =>
  db
    .selectFrom('missions')
    .selectAll()
    .where((row) => row.and({ after_id: id, status }))
    .execute()
