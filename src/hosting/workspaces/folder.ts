// A workspace on disk: the user's clone, their home, and a read-only copy of the base branch that is the clone's origin.
import { existsSync, mkdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import type { Crew } from '../../crew/crew.ts'
import { openPlace, type Place } from '../../crew/forge/place.ts'
import { requireBranch } from '../../desk/git/repository.ts'
import { findProject } from '../../desk/records.ts'
import { settingsFor } from '../../store/fence.ts'
import { newId, now } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import { realPath, remove, writeAtomic } from '../../system/files.ts'
import { prepareHome } from '../../system/lasting-home.ts'
import type { Confinement } from '../../system/sandbox.ts'
import type { Settings } from '../../system/settings.ts'
import { gitInside } from './folder-git.ts'

export type WorkspaceRow = Tables['workspaces']

export interface WorkspaceFolder extends Pick<Confinement, 'mounts' | 'env'> {
  /** The code. Its `.git` is the user's, so the daemon never runs git in it. */
  root: string
  /** `HOME` for the terminal and for Coder's commands. */
  home: string
}

/** Holds all of a workspace's files. */
export const folderOf = ({ home }: Settings, workspaceId: string): string =>
  realPath(join(home, 'workspaces', workspaceId))

/** The user's workspace in that project, added if it is new. Nothing is put on disk yet. */
export async function workspaceOf({ store }: Crew, projectId: string, userId: string): Promise<WorkspaceRow> {
  const whose = { project_id: projectId, user_id: userId }
  const own = store.db
    .selectFrom('workspaces')
    .selectAll()
    .where((row) => row.and(whose))
  const known = await own.executeTakeFirst()
  if (known) return known
  await findProject(store, projectId)
  await store.db
    .insertInto('workspaces')
    .values({ id: newId(), ...whose, node: store.node, created_at: now() })
    .onConflict((conflict) => conflict.columns(['project_id', 'user_id']).doNothing())
    .execute()
  return own.executeTakeFirstOrThrow()
}

/** Fills the folder at its first use. After that it takes a few milliseconds. */
export function openFolder(crew: Crew, workspace: WorkspaceRow): Promise<WorkspaceFolder> {
  const at = (name: string): string => join(folderOf(crew.settings, workspace.id), name)
  const [root, home, origin, filled] = [at('code'), at('home'), at('origin.git'), at('filled')]
  return crew.desk.inTurn(root, async () => {
    const env = prepareHome(home, crew.settings.env)
    const folder = { root, home, env, mounts: [{ from: origin, to: origin, isWritable: false }] }
    if (existsSync(filled)) return folder
    // Nobody is given the folder before it is filled, so all that can be there is an attempt that was cut off.
    for (const path of [root, origin]) remove(path)
    await fill(crew, workspace, folder, origin)
    writeAtomic(filled, '')
    return folder
  })
}

async function fill(crew: Crew, workspace: WorkspaceRow, folder: WorkspaceFolder, origin: string): Promise<void> {
  const git = await gitInside(await settingsFor(crew, workspace.project_id), folder)
  const place = await openPlace(crew, workspace.project_id)
  const { git: own } = place.repo
  const format = `--object-format=${await own.text(['rev-parse', '--show-object-format'])}`
  await own.bytes(['init', '--bare', '--template=', format, origin])
  await refreshOrigin(crew, workspace, place)
  mkdirSync(folder.root)
  await git(['init', '--template=', format])
  // Relative paths, so that VibeBox's home can move.
  const objects = join(folder.root, '.git/objects')
  writeAtomic(join(objects, 'info/alternates'), `${relative(objects, join(origin, 'objects'))}\n`)
  await git(['remote', 'add', 'origin', relative(folder.root, origin)])
  const user = await crew.store.db
    .selectFrom('users')
    .selectAll()
    .where('id', '=', workspace.user_id)
    .executeTakeFirst()
  await git(['config', '--', 'user.name', user?.name ?? 'VibeBox'])
  await git(['config', '--', 'user.email', user?.email ?? 'vibebox@localhost'])
  await git(['fetch', '--update-shallow', 'origin'])
  const branch = place.repository.baseBranch
  await git(['checkout', '-B', branch, '--track', `refs/remotes/origin/${branch}`])
}

/** Gives the base branch's commit, which the clone can then fetch. */
export async function refreshOrigin({ settings }: Crew, { id }: WorkspaceRow, place: Place): Promise<string> {
  const path = join(folderOf(settings, id), 'origin.git')
  const origin = place.repo.git.with({ GIT_DIR: path }, { 'protocol.file.allow': 'always' }, path)
  const branch = place.repository.baseBranch
  await requireBranch(place.repo.git, branch)
  await origin.bytes([
    'fetch',
    '--update-shallow',
    '--',
    place.repo.common,
    `+refs/heads/${branch}:refs/heads/${branch}`,
  ])
  return requireBranch(origin, branch)
}
