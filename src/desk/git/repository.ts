import { existsSync, realpathSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { refusal, VibeError } from '../../contracts/errors.ts'
import { isInside, realPath } from '../../system/files.ts'
import { fenceGit, type Git, openGit } from '../../system/git.ts'
import { type Sandbox, sandboxFor } from '../../system/sandbox.ts'
import type { Settings } from '../../system/settings.ts'

export const BRANCH_PREFIX = 'vibebox/'
export const worktreesFolder = ({ home }: Settings): string => realPath(join(home, 'worktrees'))

export interface Found {
  root: string
  /** Where the folder given lies below the root, or empty. */
  subfolder: string
  /** The one to base tasks on. */
  branch: string
}

export interface Repo {
  git: Git
  /** The git folder that all its worktrees share. It is also the key under which changes to it take turns. */
  common: string
  /** Set for a fenced project. */
  sandbox?(): Promise<Sandbox>
}

/** Refuses a folder that is missing, is no repository or has no commit yet. */
export async function inspectRepository(settings: Settings, given: string): Promise<Found> {
  if (!existsSync(given) || !statSync(given).isDirectory()) throw new VibeError('usage', `There is no folder ${given}.`)
  const folder = realpathSync(given)
  if (isInside(folder, worktreesFolder(settings)))
    throw new VibeError('usage', `${given} is a task's worktree. Add the repository that it was made from.`)
  const git = await openGit(settings.env, folder)
  const { code, stdout, stderr } = await git.attempt(['rev-parse', '--show-toplevel'])
  if (stderr.includes('not a git repository'))
    throw new VibeError('usage', `${given} is not a git repository. Run "git init" there and make a first commit.`)
  if (code !== 0) throw new VibeError('usage', `${given} is not a checkout that git can use: ${stderr}`)
  const root = realpathSync(stdout.toString().slice(0, -1))
  const branches = await listBranches(git)
  const current = await git.ask(['branch', '--show-current'])
  const branch = [current, 'main', 'master', branches[0]].find((name) => name && branches.includes(name))
  if (!branch) throw new VibeError('usage', `${root} has no commit on a branch yet. Make a first commit.`)
  return { root, subfolder: relative(root, folder), branch }
}

/** The latest first, without the tasks' own. */
export async function listBranches(git: Git): Promise<string[]> {
  const names = await git.text(['for-each-ref', '--sort=-committerdate', '--format=%(refname:lstrip=2)', 'refs/heads'])
  return names.split('\n').filter((name) => name && !name.startsWith(BRANCH_PREFIX))
}

export async function openRepository(settings: Settings, root: string): Promise<Repo> {
  const { env, isFenced } = settings
  const git = await openGit(env, root).then((usual) => (isFenced ? fenceGit(usual) : usual))
  // Without its own `.git`, git would take a repository further up for it.
  if (!existsSync(join(root, '.git')))
    throw refusal(`The repository is no longer at ${root}. Put it back, or tell the project where it is now.`)
  const common = realpathSync(await git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']))
  return { git, common, ...(isFenced && { sandbox: () => sandboxFor(settings) }) }
}

export async function requireBranch(git: Git, branch: string): Promise<string> {
  const tip = await git.tipOf(branch)
  if (!tip) throw refusal(`${git.folder} has no branch ${branch}.`)
  return tip
}
