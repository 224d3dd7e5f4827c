// Where a repository is on this node. No row holds a path below a home, so each node finds its own copy.
import { existsSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import type { Repository } from '../../contracts/projects.ts'
import { settingsFor } from '../../store/fence.ts'
import { realPath } from '../../system/files.ts'
import type { Settings } from '../../system/settings.ts'
import type { Desk } from '../desk.ts'
import { findRepository } from '../records.ts'
import { openRepository, type Repo } from './repository.ts'

type Named = Pick<Repository, 'id' | 'folder'>

/** VibeBox keeps it, and its `folder` is only a name. */
export const isManaged = ({ folder }: Pick<Repository, 'folder'>): boolean => !isAbsolute(folder)

/** For all but the operator. It still starts with a slash, and so is not taken for one that VibeBox keeps. */
export const withoutPlace = <Thing extends Pick<Repository, 'folder'>>(thing: Thing): Thing =>
  isManaged(thing) ? thing : { ...thing, folder: `/…/${basename(thing.folder)}` }

/** A repository below the home. It has no files checked out. */
export const copyOf = ({ home }: Settings, repositoryId: string): string =>
  realPath(join(home, 'repositories', repositoryId))

/** A node that lacks the operator's folder works on a copy too. */
export function rootOf(settings: Settings, repository: Named): string {
  const isCopy = isManaged(repository) || (settings.databaseUrl && !existsSync(join(repository.folder, '.git')))
  return isCopy ? copyOf(settings, repository.id) : repository.folder
}

/** Others' code is out of reach of the operator's own git settings, such as filters and credentials. */
export function forCopies(settings: Settings): Settings {
  if (!settings.isHosted) return settings
  return { ...settings, env: { ...settings.env, GIT_CONFIG_GLOBAL: '/dev/null' } }
}

/** Opens it, after cloning it if this node has no copy yet. */
export async function reachRepository(desk: Desk, which: Named | string): Promise<Repo> {
  const repository = typeof which === 'string' ? await findRepository(desk.store, which) : which
  const root = rootOf(desk.settings, repository)
  const rows = desk.store.db.selectFrom('repositories').select('project_id').where('id', '=', repository.id)
  const settings = await settingsFor(desk, (await rows.executeTakeFirst())?.project_id ?? '')
  if (root === repository.folder) return openRepository(settings, root)
  if (desk.store.node || !existsSync(root)) await (await desk.origin?.())?.requireCopy(repository)
  return openRepository(forCopies(settings), root)
}
