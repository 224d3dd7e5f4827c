// What a run of stored events means for people's phones.
import type { StoredEvent } from '../../contracts/events.ts'
import { headline } from '../../contracts/headline.ts'
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import type { PushKind, PushMessage } from '../../contracts/hosting/phone.ts'
import type { Question } from '../../contracts/permissions.ts'
import type { TaskStatus } from '../../contracts/tasks.ts'
import { readBuild } from '../../make/shelf/builds.ts'
import type { Db } from '../../store/database.ts'
import type { Store } from '../../store/store.ts'
import { crewNews } from './crew-news.ts'

export interface News extends PushMessage {
  /** News whose key has been told is not told again. */
  key: string
  at: string
  kind: PushKind
  /** Null for a build that has no app yet, which concerns `userId` alone. */
  projectId: string | null
  userId?: string
  /** The review or approval that it asks about. */
  about?: string
}

const OF_TASK: Partial<Record<TaskStatus, [PushKind, string]>> = {
  'spec-ready': ['approvals', 'A spec waits for your approval'],
  review: ['finished', 'Ready for review'],
  incomplete: ['finished', 'The judge found something missing'],
  failed: ['finished', 'A task has failed'],
}

const tasks = (db: Db) =>
  db
    .selectFrom('tasks')
    .innerJoin('projects', 'projects.id', 'tasks.project_id')
    .select(['tasks.id', 'tasks.project_id as projectId', 'projects.name', 'tasks.number', 'tasks.title'])

async function taskNews(db: Db, { seq, at, runId }: StoredEvent, status: TaskStatus): Promise<News | undefined> {
  const [kind, words] = OF_TASK[status] ?? []
  if (!kind) return undefined
  const task = await tasks(db)
    .where('tasks.id', '=', runId)
    .where('tasks.status', '=', status)
    // Coder reports on its own.
    .where(
      'tasks.id',
      'not in',
      db.selectFrom('crew_tasks').select('id').where('id', '=', runId).where('is_over', '=', 0),
    )
    .executeTakeFirst()
  if (!task) return undefined
  const { id, projectId, name, number, title } = task
  const shown = { title: `${name}: ${words}`, body: `#${number} ${title}`, tag: `task ${id}` }
  return {
    key: `event ${seq}`,
    at,
    kind,
    projectId,
    ...shown,
    path: `/desk/tasks/${id}${kind === 'approvals' ? '/spec' : ''}`,
  }
}

async function askNews(db: Db, { at }: StoredEvent, id: string): Promise<News | undefined> {
  const ask = await tasks(db)
    .innerJoin('task_runs', 'task_runs.task_id', 'tasks.id')
    .innerJoin('approvals', 'approvals.run_id', 'task_runs.id')
    .select('approvals.questions')
    .where('approvals.id', '=', id)
    .executeTakeFirst()
  if (!ask) return undefined
  const { projectId, name, number, title } = ask
  const [first]: Question[] = JSON.parse(ask.questions ?? '[]')
  return {
    key: id,
    at,
    kind: 'approvals',
    projectId,
    about: id,
    tag: `task ${ask.id}`,
    title: `${name}: ${first ? 'An agent has a question' : 'An agent asks for permission'}`,
    // Not the command, which may hold a secret and would show on a locked screen.
    body: first?.question ?? `#${number} ${title}`,
    path: `/phone/${projectId}/asks/${id}`,
  }
}

async function buildNews(store: Store, { seq, at, runId: id }: StoredEvent): Promise<News | undefined> {
  const job = await store.db
    .selectFrom('jobs')
    .select(['project_id', 'user_id'])
    .where((row) => row.and({ id, status: 'ended', is_cleared: 0 }))
    .executeTakeFirst()
  if (!job) return undefined
  const build = await readBuild(store, id)
  return {
    key: `event ${seq}`,
    at,
    projectId: job.project_id,
    userId: job.user_id ?? OPERATOR,
    kind: build.status === 'needs-input' ? 'approvals' : 'finished',
    title: headline(build),
    body: build.request,
    path: `/builds/${id}`,
    tag: `build ${id}`,
  }
}

export const isNewsworthy = ({ event }: StoredEvent): boolean =>
  event.type === 'crew.changed' ||
  event.type === 'approval.requested' ||
  (event.type === 'task.changed' && event.status !== undefined) ||
  (event.type === 'job.status' && event.status === 'ended')

/** The oldest first. Some may have been told already. */
export async function newsIn(store: Store, events: StoredEvent[]): Promise<News[]> {
  const { db } = store
  const found: (News | undefined)[] = await crewNews(
    db,
    events.filter(({ event }) => event.type === 'crew.changed'),
  )
  for (const stored of events.filter(isNewsworthy)) {
    const { event } = stored
    if (event.type === 'task.changed') found.push(await taskNews(db, stored, event.status!))
    if (event.type === 'approval.requested') found.push(await askNews(db, stored, event.id))
    if (event.type === 'job.status') found.push(await buildNews(store, stored))
  }
  return found.filter((news) => news !== undefined).toSorted((a, b) => a.at.localeCompare(b.at))
}
