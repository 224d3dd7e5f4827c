// Notices new commits on the product's base branch.
import { join } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import { repositoriesOf } from '../../desk/board/repositories.ts'
import { rootOf } from '../../desk/git/home.ts'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import { readText } from '../../system/files.ts'
import type { Crew } from '../crew.ts'
import type { Handler } from '../jobs.ts'
import { dropSchedule, setSchedule } from '../schedules.ts'
import { findLink, knownBase, openPlace, type Place } from './place.ts'

const LOOK_EVERY_MS = 15_000
const KEY = 'base branch'

/** For a project that has somewhere to deploy to: the user's own commits then give `forge.merged` too. */
export function watchBase(crew: Crew, tx: Db, projectId: string): Promise<void> {
  return setSchedule(crew, tx, projectId, { key: KEY, kind: 'forge.watch', payload: {}, when: LOOK_EVERY_MS })
}

export async function unwatchBase(crew: Crew, tx: Db, projectId: string): Promise<void> {
  await dropSchedule(crew, tx, projectId, KEY)
  const connected = tx.selectFrom('gitea_links').select('id')
  await tx.deleteFrom('base_tips').where('project_id', '=', projectId).where('id', 'not in', connected).execute()
}

async function lastSeen({ store }: Crew, id: string): Promise<string | undefined> {
  return (await store.db.selectFrom('base_tips').select('commit_id').where('id', '=', id).executeTakeFirst())?.commit_id
}

export const lookAtBase: Handler<'forge.watch'> = async ({ crew, projectId }) => {
  const [product] = await repositoriesOf(crew.store.db, projectId)
  if (!product || (await findLink(crew, product.id))) return
  // Nearly every look finds nothing new, and git's own files tell that without starting git.
  const [ref, seen] = [`refs/heads/${product.baseBranch}`, await lastSeen(crew, product.id)]
  const read = (name: string): string => readText(join(rootOf(crew.settings, product), '.git', name))
  if (read(ref) ? read(ref) === `${seen}\n` : read('packed-refs').includes(`${seen} ${ref}\n`)) return
  try {
    await noticeBase(await openPlace(crew, projectId), 'watch')
  } catch (error) {
    // A repository that is away must not be reported at every look.
    if (!(error instanceof VibeError)) throw error
  }
}

/** Gives `forge.merged` once for each new tip. What a watch finds on its first look is not news. */
export async function noticeBase(place: Place, cause: 'watch' | 'merge'): Promise<void> {
  const { crew, projectId, repository, isProduct } = place
  if (!isProduct) return
  await crew.desk.inTurn(`base ${repository.id}`, async () => {
    const [id, commit] = [repository.id, await knownBase(place)]
    const seen = await lastSeen(crew, id)
    if (seen === commit) return
    await crew.commit(projectId, async (tx) => {
      if (seen || cause === 'merge')
        await crew.enqueue(tx, { kind: 'forge.merged', projectId, payload: { commit }, key: commit })
      if (seen || cause === 'watch')
        await tx
          .insertInto('base_tips')
          .values({ id, project_id: projectId, commit_id: commit, created_at: now() })
          .onConflict((conflict) => conflict.column('id').doUpdateSet({ commit_id: commit }))
          .execute()
    })
  })
}
