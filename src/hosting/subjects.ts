// Which project a route is about. Access and the way to the right node both go by it.
import type { Db } from '../store/database.ts'

/** By the word in `/api/WORD/:id`. */
const TABLES = {
  tasks: 'tasks',
  repositories: 'repositories',
  runs: 'runs',
  reviews: 'reviews',
  chat: 'chat_messages',
  missions: 'missions',
  notes: 'notes',
  monitors: 'monitors',
  deployments: 'deployments',
  tickets: 'tickets',
  'ticket-messages': 'ticket_messages',
} as const

export interface Subject {
  projectId?: string
  /** Who ordered a build. It is theirs until it has an app. */
  userId?: string
}

const wordOf = (pattern: string): string => /^\/api\/([\w-]+)(?:\/removed)?\/:id\b/.exec(pattern)?.[1] ?? ''

export const namesProject = (pattern: string): boolean =>
  ['projects', 'apps', 'builds', 'inbox', ...Object.keys(TABLES)].includes(wordOf(pattern))

/** By the id of its job or of its run. A new app's project is at first only on the run. */
async function subjectOfBuild(db: Db, id: string): Promise<Subject> {
  const job = await db
    .selectFrom('jobs')
    .select(['project_id', 'run_id', 'user_id'])
    .where(({ or, eb }) => or([eb('id', '=', id), eb('run_id', '=', id)]))
    .executeTakeFirst()
  const projectId = job?.project_id ?? (await projectOf(db, '/api/runs/:id', job?.run_id ?? id))
  return { projectId, userId: job?.user_id ?? undefined }
}

/** Takes a route's pattern. Empty if that names nothing of a project's, or the id is unknown. */
export async function subjectOf(db: Db, pattern: string, id: string | undefined): Promise<Subject> {
  // PostgreSQL fails on a NUL where it should find nothing.
  if (id === undefined || id.includes('\0') || !namesProject(pattern)) return {}
  const word = wordOf(pattern)
  if (word === 'projects' || word === 'apps') return { projectId: id }
  if (word === 'builds') return subjectOfBuild(db, id)
  if (word === 'inbox') {
    const asked = await db.selectFrom('approvals').select('run_id').where('id', '=', id).executeTakeFirst()
    return subjectOf(db, '/api/runs/:id', asked?.run_id)
  }
  const rows = db.selectFrom(TABLES[word as keyof typeof TABLES]).select('project_id')
  return { projectId: (await rows.where('id', '=', id).executeTakeFirst())?.project_id ?? undefined }
}

export const projectOf = async (db: Db, pattern: string, id: string | undefined): Promise<string | undefined> =>
  (await subjectOf(db, pattern, id)).projectId
