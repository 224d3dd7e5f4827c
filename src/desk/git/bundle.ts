import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { Forbidden, refusal } from '../../contracts/errors.ts'
import type { Repository } from '../../contracts/projects.ts'
import { roleIn } from '../../store/members.ts'
import { remove } from '../../system/files.ts'
import type { Desk } from '../desk.ts'
import { findRepository } from '../records.ts'
import { isManaged, reachRepository } from './home.ts'
import { slugOf } from './names.ts'

/** Long enough for its download to begin, after which the file can go. */
const KEPT_MS = 60_000

type Bundle = { name: string; content: Blob }

/** Gives what makes the bundle. That may be called much later, so it asks for the user's role again. */
export async function offerBundle(desk: Desk, userId: string, id: string): Promise<() => Promise<Bundle>> {
  const repository = await findRepository(desk.store, id)
  if (!isManaged(repository)) throw refusal(`${repository.folder} is a folder of this machine, so take it from there.`)
  await reachRepository(desk, repository)
  return async () => {
    const { db } = desk.store
    const row = await db.selectFrom('repositories').select('project_id').where('id', '=', id).executeTakeFirst()
    if (!row || ((await roleIn(db, row.project_id, userId)) ?? 'viewer') === 'viewer')
      throw new Forbidden('This code is no longer yours to download.')
    return desk.inTurn(`bundle ${id}`, () => bundle(desk, repository))
  }
}

/** Every branch and tag, tasks' too, as one file that `git clone` takes. */
async function bundle(desk: Desk, repository: Repository): Promise<Bundle> {
  const { git, common } = await reachRepository(desk, repository)
  await git.bytes(['update-ref', '--no-deref', 'HEAD', `refs/heads/${repository.baseBranch}`])
  const path = join(common, 'bundles', Bun.hash(await git.bytes(['show-ref', '--head'])).toString(16))
  if (!existsSync(path)) {
    remove(join(common, 'bundles'))
    mkdirSync(join(common, 'bundles'))
    await git.bytes(['bundle', 'create', '--quiet', path, 'HEAD', '--branches', '--tags'])
    setTimeout(() => remove(path), KEPT_MS).unref()
  }
  return { name: `${slugOf(repository.folder, 'code')}.bundle`, content: Bun.file(path) }
}
