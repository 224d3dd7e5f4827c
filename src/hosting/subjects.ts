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
  builds: 'jobs',
} as const

/** Takes a route's pattern. Undefined if that names nothing of a project's, or the id is unknown. */
export async function projectOf(db: Db, pattern: string, id: string | undefined): Promise<string | undefined> {
  const word = /^\/api\/([\w-]+)\/:id\b/.exec(pattern)?.[1]
  if (!word || id === undefined) return undefined
  if (word === 'projects' || word === 'apps') return id
  if (word === 'inbox') {
    const asked = await db.selectFrom('approvals').select('run_id').where('id', '=', id).executeTakeFirst()
    return projectOf(db, '/api/runs/:id', asked?.run_id)
  }
  if (!Object.hasOwn(TABLES, word)) return undefined
  const table = TABLES[word as keyof typeof TABLES]
  return (
    (await db.selectFrom(table).select('project_id').where('id', '=', id).executeTakeFirst())?.project_id ?? undefined
  )
}
