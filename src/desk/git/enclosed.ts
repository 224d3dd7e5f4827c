// A dev server can swap a folder for a link while git reads or writes the worktree. For fenced work the daemon's git
// therefore runs in a sandbox too, where a link can lead only to the task's own files and its repository.
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Git } from '../../system/git.ts'
import { confine } from '../../system/sandbox.ts'
import { findToolchains } from '../../system/toolchains.ts'
import type { Repo } from './repository.ts'

/** A repository may borrow objects from others. */
export async function objectStores(repo: Repo): Promise<string[]> {
  const own = join(repo.common, 'objects')
  if (!existsSync(join(own, 'info/alternates'))) return [own]
  const counts = await repo.git.with({}, { 'core.quotePath': 'false' }).text(['count-objects', '-v'])
  return [own, ...(counts.match(/(?<=^alternate: )\/.*/gm) ?? [])]
}

/** Besides `folders`, it can write only objects and refs. */
export async function enclosedGit(repo: Repo, folders: string[]): Promise<Git> {
  const { git, common } = repo
  if (!repo.sandbox) return git
  const [sandbox, [, ...borrowed], toolchains] = [
    await repo.sandbox(),
    await objectStores(repo),
    findToolchains(git.env),
  ]
  const [info, logs] = [join(common, 'objects/info'), join(common, 'logs')]
  for (const folder of [info, logs, ...folders]) mkdirSync(folder, { recursive: true })
  const shared = ['objects', 'refs', 'reftable'].map((name) => join(common, name)).filter(existsSync)
  const view = {
    readable: [common, info, ...borrowed, ...toolchains.folders],
    writable: [...shared, logs, ...folders],
    links: toolchains.links,
  }
  return git.with({}, {}, common).within(({ argv, env }) => confine(sandbox, argv, { ...view, cwd: '/', env }))
}
