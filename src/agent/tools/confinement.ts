import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInside, realPath } from '../../system/files.ts'
import { removeHeld } from '../../system/held.ts'
import type { Confinement } from '../../system/sandbox.ts'
import type { Toolchains } from '../../system/toolchains.ts'
import type { Workspace } from './workspace.ts'

/** What git would run, or obey, the next time that the user calls it outside the sandbox. */
const GIT_CONTROLS = ['hooks', 'config', 'config.worktree', 'modules', 'worktrees']

/** Worked out for each command, since the one before may have made a repository or a folder. */
export function confinementFor(
  workspace: Workspace,
  extra: string[],
  toolchains: Toolchains,
  isFenced = false,
): Confinement {
  const { root, home } = workspace
  // A mount follows links, so one put in a folder's place would bring in whatever it leads to.
  const writable = workspace.writable.filter((folder) => realPath(folder) === folder)
  for (const folder of writable) if (!existsSync(folder)) mkdirSync(folder, { recursive: true })
  const visible = [root, ...extra, ...toolchains.folders]
  const hidden = existsSync(home) && visible.some((folder) => isInside(home, folder)) ? [home] : []
  // Nobody calls git on fenced files outside a sandbox, and another command could swap these for links before the mount.
  const controls = isFenced ? [] : gitControls(workspace)
  return {
    cwd: root,
    readable: [...visible.filter((folder) => !workspace.canWrite(folder)), ...controls],
    // A mount point cannot be renamed, which stops a guarded path being moved aside with the folder around it.
    writable: [
      ...new Set([...writable, ...[...hidden, ...controls].flatMap((path) => writableAbove(workspace, path))]),
    ],
    hidden,
    links: toolchains.links.filter(({ path }) => !visible.some((folder) => isInside(path, folder))),
    env: { ...toolchains.env, CI: '1', NO_COLOR: '1', TERM: 'dumb' },
  }
}

function writableAbove(workspace: Workspace, path: string): string[] {
  const parent = dirname(path)
  return parent !== path && workspace.canWrite(parent) ? [parent, ...writableAbove(workspace, parent)] : []
}

function gitControls(workspace: Workspace): string[] {
  const git = join(workspace.root, '.git')
  const stats = workspace.canWrite(git) ? lstatSync(git, { throwIfNoEntry: false }) : undefined
  if (!stats?.isDirectory()) return stats?.isFile() ? [git] : []
  if (!lstatSync(join(git, 'hooks'), { throwIfNoEntry: false })) mkdirSync(join(git, 'hooks'))
  return GIT_CONTROLS.map((name) => join(git, name))
    .filter(existsSync)
    .map((path) => realpathSync(path))
    .filter((path) => workspace.canWrite(path) && !workspace.isHidden(path))
}

/** A `commondir` file sends git elsewhere for its hooks and settings, and a file that is absent cannot be made read-only. */
export async function keepingGitInPlace<T>({ root }: Workspace, command: () => Promise<T>): Promise<T> {
  const [git, redirect] = [join(root, '.git'), join(root, '.git/commondir')]
  const guarded = lstatSync(git, { throwIfNoEntry: false })?.isDirectory() && !existsSync(redirect)
  try {
    return await command()
  } finally {
    if (guarded) removeHeld(redirect)
  }
}
