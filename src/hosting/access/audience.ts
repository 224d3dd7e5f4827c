// Who, apart from the operator, may hear each event.
import { sql } from 'kysely'
import type { StoredEvent } from '../../contracts/events.ts'
import type { Db } from '../../store/database.ts'

export interface Addressed {
  stored: StoredEvent
  users: Set<string> | 'all'
  isOfBuild: boolean
}

/** An event goes under the id of a project, a run or a job. A task's names its project, and so outlasts the task. */
const keyOf = ({ runId, event }: StoredEvent): string => (event.type === 'task.changed' ? event.projectId : runId)

/** Coder's runs in a workspace, its only ones with no mission. They show files that their user has not shared. */
export const privateRuns = (db: Db, ids: string[]): Promise<{ id: string; user_id: string | null }[]> =>
  db
    .selectFrom('crew_runs')
    .innerJoin('runs', 'runs.id', 'crew_runs.id')
    .select(['runs.id', 'runs.user_id'])
    .where('crew_runs.id', 'in', ids)
    .where('agent', '=', 'coder')
    .where('mission_id', 'is', null)
    .execute()

/** Two queries for any number of events and listeners. They read the members as they are now, so no cache can go stale. */
export async function address(db: Db, events: StoredEvent[]): Promise<Addressed[]> {
  if (events.length === 0) return []
  const keys = [...new Set(events.map(keyOf))]
  const ids = sql.join(keys)
  const { rows } = await sql<{ id: string; kind: string; user_id: string }>`
    select project_id as id, 'project' as kind, user_id from members where project_id in (${ids})
    union all
    select runs.id, runs.kind, members.user_id from runs join members on members.project_id = runs.project_id
      where runs.id in (${ids})
    union all
    select runs.id, runs.kind, jobs.user_id from runs join jobs on jobs.run_id = runs.id
      where runs.id in (${ids}) and runs.project_id is null
    union all
    select jobs.id, jobs.kind,
        case when coalesce(jobs.project_id, runs.project_id) is null then jobs.user_id else members.user_id end
      from jobs left join runs on runs.id = jobs.run_id
      left join members on members.project_id = coalesce(jobs.project_id, runs.project_id)
      where jobs.id in (${ids})`.execute(db)
  const keepers = new Map((await privateRuns(db, keys)).map(({ id, user_id }) => [id, user_id]))
  const byKey = Map.groupBy(
    rows.filter(({ id, user_id }) => !keepers.has(id) || keepers.get(id) === user_id),
    ({ id }) => id,
  )
  return events.map((stored) => {
    const found = byKey.get(keyOf(stored)) ?? []
    const users = new Set(found.map(({ user_id }) => user_id))
    // It is the last that they hear of a project that is no longer theirs.
    if (stored.event.type === 'member.changed') users.add(stored.event.userId)
    const isOfBuild = found.some(({ kind }) => kind === 'make' || kind === 'change')
    // Desk's settings hold the switch that pauses everyone's work.
    return { stored, isOfBuild, users: stored.runId === 'desk' ? 'all' : users }
  })
}
