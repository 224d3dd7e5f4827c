// Where a request has to be answered.
import type { RouteKey } from '../../contracts/api.ts'
import { Unavailable } from '../../contracts/errors.ts'
import { repositoriesOf } from '../../desk/board/repositories.ts'
import { awayNote, canTravel } from '../../desk/flow/whereabouts.ts'
import type { Db } from '../../store/database.ts'
import { projectOf } from '../subjects.ts'

/** A node itself, for its disk or its memory; or whichever holds a seat. Undefined where any node will do. */
export type Place = { node: string; orAny?: boolean } | { seat: string } | undefined

/** About a project, but known to need only its rows. Every other route about a project goes to its seat's holder. */
const ROWS_ONLY = new Set<string>([
  'GET /api/projects/:id/board',
  'GET /api/projects/:id/tasks',
  'GET /api/projects/:id/timeline',
  'GET /api/projects/:id/chat',
  'POST /api/projects/:id/chat',
  'GET /api/projects/:id/chat/state',
  'GET /api/chat/:id',
  'GET /api/projects/:id/reviews',
  'GET /api/reviews/:id',
  'POST /api/reviews/:id',
  'POST /api/inbox/:id',
  'GET /api/projects/:id/missions',
  'GET /api/projects/:id/incidents',
  'GET /api/projects/:id/deployments',
  'GET /api/projects/:id/invitations',
  'POST /api/projects/:id/invitations',
  'DELETE /api/projects/:id/invitations/:invitation',
  'GET /api/projects/:id/members',
  'PATCH /api/projects/:id/members/:user',
  'DELETE /api/projects/:id/members/:user',
  'POST /api/projects/:id/leave',
  'GET /api/projects/:id/audit',
  'PUT /api/projects/:id/seat',
] satisfies RouteKey[])

/** While an app's node is away, any other can answer these from S3. */
const ALSO_IN_S3 = new Set<string>([
  'GET /api/apps/:id/file',
  'GET /api/apps/:id/report',
  'POST /api/apps/:id/downloads',
] satisfies RouteKey[])

const asNode = (node: string | null | undefined): Place => (node ? { node } : undefined)

export async function placeOf(db: Db, method: string, pattern: string, id?: string): Promise<Place> {
  if (id === undefined || id.includes('\0') || ROWS_ONLY.has(`${method} ${pattern}`)) return undefined
  if (pattern.startsWith('/api/builds/')) {
    const jobs = db
      .selectFrom('jobs')
      .select('node')
      .where(({ or, eb }) => or([eb('id', '=', id), eb('run_id', '=', id)]))
    const job = await jobs.executeTakeFirst()
    if (job) return asNode(job.node)
  }
  if (pattern === '/api/deployments/:id/log') {
    const started = db.selectFrom('deployments').innerJoin('nodes', 'nodes.name', 'deployments.node').select('name')
    const found = await started.where('id', '=', id).executeTakeFirst()
    if (found) return { node: found.name, orAny: true }
  }
  const place = await placeOfProject(db, pattern, id)
  return place && ALSO_IN_S3.has(`${method} ${pattern}`) ? { ...place, orAny: true } : place
}

export async function placeOfProject(db: Db, pattern: string, id: string): Promise<Place> {
  const projectId = await projectOf(db, pattern, id)
  const project =
    projectId &&
    (await db.selectFrom('projects').select(['kind', 'seat']).where('id', '=', projectId).executeTakeFirst())
  if (!project || !project.seat) return undefined
  return project.kind === 'app' ? { node: project.seat } : { seat: project.seat }
}

/** A workspace stays on the node that made it, whoever holds its project's seat by now. */
export async function placeOfWorkspace(db: Db, pattern: string, id = '', userId = ''): Promise<Place> {
  if (!/^\/api\/projects\/:id\/workspace(\/|$)/.test(pattern) || id.includes('\0')) return undefined
  const own = db.selectFrom('workspaces').select('node').where('project_id', '=', id).where('user_id', '=', userId)
  const known = await own.executeTakeFirst()
  if (known) return asNode(known.node)
  // A stand-in could never fill one whose code is on the project's own node only.
  const [product] = await repositoriesOf(db, id)
  if (!product || (await db.selectFrom('gitea_links').select('id').where('id', '=', product.id).executeTakeFirst()))
    return undefined
  return asNode((await db.selectFrom('projects').select('seat').where('id', '=', id).executeTakeFirst())?.seat)
}

/** A stand-in can show a task, stop it and put it in line, but whatever needs its files waits for them. */
const NEEDS_NO_FILES =
  /^(GET \/api\/tasks\/:id(\/images\/:part)?|POST \/api\/tasks\/:id\/(stop|investigate|implement|resume))$/

export async function requireFiles(db: Db, here: string, method: string, pattern: string, id: string): Promise<void> {
  if (!pattern.startsWith('/api/tasks/') || NEEDS_NO_FILES.test(`${method} ${pattern}`)) return
  const task = await db
    .selectFrom('tasks')
    .select(['id', 'node', 'repository_id'])
    .where('id', '=', id)
    .executeTakeFirst()
  if (task?.node && task.node !== here && !(await canTravel(db, task))) throw new Unavailable(awayNote(task.node))
}
