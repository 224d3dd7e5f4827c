// Crew's event says only that a project changed, so its recent reviews and timeline are read.
import type { StoredEvent } from '../../contracts/events.ts'
import type { PushKind } from '../../contracts/hosting/phone.ts'
import type { Db } from '../../store/database.ts'
import type { Tables } from '../../store/tables.ts'
import { plain } from './message.ts'
import type { News } from './news.ts'

/** A row gets its id before its transaction commits, and another node's clock may be behind. */
const LOOK_BACK_MS = 2 * 60_000
const SAME_MOMENT_MS = 1000

type Moment = Tables['timeline'] & { name: string }

/** The least id that a row made since then can have. */
const idAt = (ms: number): string => ms.toString(16).padStart(12, '0').slice(0, 8)

function kindOf({ tone, is_chat }: Moment, incident: string | undefined): PushKind | undefined {
  if (incident || tone === 'bad') return 'alerts'
  if (tone === 'needs-you') return 'approvals'
  // Outside the chat, good news is routine, such as a deploy to staging.
  return is_chat ? 'finished' : undefined
}

function momentNews(moment: Moment): News[] {
  const { id, key, project_id: projectId, name, author, text, link, created_at: at } = moment
  const incident = /^\S+ (incident \S+)/.exec(key)?.[1]
  const kind = kindOf(moment, incident)
  if (!kind) return []
  const taskId = link?.match(/^\/desk\/tasks\/([\w-]{1,40})$/)?.[1]
  // A recovery takes the place of its outage.
  const tag = incident ?? (taskId ? `task ${taskId}` : `${kind} ${author} ${projectId}`)
  const title = `${name}: ${author[0]!.toUpperCase()}${author.slice(1)}`
  const path = moment.is_chat ? `/phone/${projectId}` : `/crew/${projectId}/timeline`
  return [{ key: id, at, kind, projectId, tag, title, body: plain(text), path }]
}

export async function crewNews(db: Db, events: StoredEvent[]): Promise<News[]> {
  if (events.length === 0) return []
  const projects = [...new Set(events.map(({ runId }) => runId))]
  const since = idAt(Date.parse(events[0]!.at) - LOOK_BACK_MS)
  const reviews = await db
    .selectFrom('reviews as row')
    .innerJoin('projects', 'projects.id', 'row.project_id')
    .select(['row.id', 'row.project_id', 'row.author', 'row.title', 'row.status', 'row.created_at', 'projects.name'])
    .where('row.project_id', 'in', projects)
    .where('row.id', '>=', since)
    .execute()
  const moments = await db
    .selectFrom('timeline as row')
    .innerJoin('projects', 'projects.id', 'row.project_id')
    .selectAll('row')
    .select('projects.name')
    .where('row.project_id', 'in', projects)
    .where('row.id', '>=', since)
    .where('row.tone', '!=', 'plain')
    .orderBy('row.id')
    .execute()
  const byProject = Map.groupBy(reviews, ({ project_id }) => project_id)
  const announcesReview = ({ tone, author, project_id, created_at }: Moment): boolean =>
    tone === 'needs-you' &&
    (byProject.get(project_id) ?? []).some(
      (review) =>
        review.author === author && Math.abs(Date.parse(review.created_at) - Date.parse(created_at)) < SAME_MOMENT_MS,
    )
  return [
    ...moments.filter((moment) => !announcesReview(moment)).flatMap(momentNews),
    ...reviews
      .filter(({ status }) => status === 'pending')
      .map(({ id, project_id: projectId, name, title, created_at: at }): News => ({
        key: id,
        at,
        kind: 'approvals',
        projectId,
        about: id,
        tag: `review ${id}`,
        title: `${name}: Needs your approval`,
        body: title,
        path: `/phone/${projectId}/reviews/${id}`,
      })),
  ]
}
