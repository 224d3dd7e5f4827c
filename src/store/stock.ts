// How many things one user can pile up. Anyone can bring in guests and hand a project on, so a thing counts for
// whoever made its project, and a user's guests count with them.
import { refusal } from '../contracts/errors.ts'
import { OPERATOR } from '../contracts/hosting/caller.ts'
import type { Db } from './database.ts'
import { setMember } from './members.ts'
import type { Store } from './store.ts'

const MOST = { projects: 200, repositories: 400, monitors: 200 }
const WORDS = { projects: 'projects and apps', repositories: 'repositories', monitors: 'monitors' }

/** Those who share a stock with the user. A guest with limits of their own has been allowed one of their own. */
async function circleOf(db: Db, userId: string): Promise<{ head: string; users: string[] }> {
  const guests = await db
    .selectFrom('users')
    .select(['id', 'invited_by'])
    .where('invited_by', '!=', OPERATOR)
    .where('id', 'not in', db.selectFrom('usage_limits').select('id'))
    .execute()
  const hosts = new Map(guests.map(({ id, invited_by }) => [id, invited_by!]))
  const headOf = (id: string): string => (hosts.has(id) ? headOf(hosts.get(id)!) : id)
  const head = headOf(userId)
  return { head, users: [head, ...hosts.keys().filter((id) => headOf(id) === head)] }
}

/**
 * Refuses one more, for the project's maker or else for the user. The operator has no bound. It is exact in the
 * transaction that adds the thing.
 */
export async function requireStock(
  store: Store,
  tx: Db,
  kind: keyof typeof MOST,
  { userId, projectId = '' }: { userId?: string; projectId?: string },
): Promise<void> {
  if (userId === OPERATOR) return
  const project = await tx.selectFrom('projects').select('maker_id').where('id', '=', projectId).executeTakeFirst()
  const maker = project?.maker_id ?? userId
  if (!maker) return
  const { head, users } = await circleOf(tx, maker)
  await store.takeTurn(tx, `stock of ${head}`)
  const theirs = tx.selectFrom('projects').where((row) => row('maker_id', 'in', users).or('id', '=', projectId))
  const ids = theirs.select('id')
  const held = {
    projects: ids,
    repositories: tx.selectFrom('repositories').select('id').where('project_id', 'in', ids),
    monitors: tx.selectFrom('monitors').select('id').where('project_id', 'in', ids).where('kind', '=', 'http'),
  }
  if ((await held[kind].execute()).length >= MOST[kind])
    throw refusal(`${MOST[kind]} ${WORDS[kind]} are the most for one user and their guests. Delete one first.`)
}

/** For a project that is new. */
export async function noteMaker(tx: Db, projectId: string, userId: string): Promise<void> {
  if (userId === OPERATOR) return
  await tx.updateTable('projects').set({ maker_id: userId }).where('id', '=', projectId).execute()
  await setMember(tx, projectId, userId, 'owner')
}
