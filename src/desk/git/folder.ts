// How the daemon's git reads a folder in which an agent may have written anything.
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { errorCode, VibeError } from '../../contracts/errors.ts'
import { remove, writeAtomic } from '../../system/files.ts'
import type { Git } from '../../system/git.ts'
import type { Desk } from '../desk.ts'
import { openRepository, type Repo } from './repository.ts'
import type { Worktree } from './record.ts'

/** The only filter that is run. Any other could load a script or a plug-in from the worktree. */
const LFS = /^git[- ]lfs (clean|smudge|filter-process)( --skip)?( --)?( %f)?$/
/** Each would leave the index incomplete, or unfit to be copied. */
const WHOLE_INDEX = ['core.sparseCheckout', 'core.splitIndex', 'core.untrackedCache', 'core.ignoreStat', 'index.sparse']

export interface Folder {
  worktree: Worktree
  repo: Repo
  /** Git's entry for the worktree, in the user's repository. */
  entry: string
  git: Git
  /** Filters that the repository insists on, but that are not run. */
  missedFilters: string[]
}

/** A path in the daemon's own folder beside the worktree. */
export const ownPath = ({ path }: Worktree, ...parts: string[]): string => join(`${path}.git`, ...parts)
/** Where the worktree is put together, so that it is never seen half made. */
export const draftPath = (worktree: Worktree): string => ownPath(worktree, 'draft', basename(worktree.path))
export const copiedFiles = (worktree: Worktree): string[] => JSON.parse(readText(ownPath(worktree, 'copied')) || '[]')
/** Git tells by the index's own time which entries it cannot trust. */
export const copyIndex = (from: string, to: string): void => cpSync(from, to, { preserveTimestamps: true })

/** Empty where there is no such file. */
export function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return ''
    throw error
  }
}

export function entriesOf({ common }: Repo): string[] {
  const folder = join(common, 'worktrees')
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []
}

/** Found from the repository's side, since the worktree's `.git` file may have been rewritten. */
export function findEntry(repo: Repo, worktree: Worktree): string | undefined {
  return entriesOf(repo).find((entry) => {
    const folder = dirname(resolve(entry, readText(join(entry, 'gitdir')).trimEnd()))
    if (folder === worktree.path || folder === draftPath(worktree)) return true
    // Its name is unique, so this is where it was before VibeBox's home moved.
    return basename(folder) === basename(worktree.path) && !existsSync(folder)
  })
}

/** Git for a folder of `gitDir`'s files, with no filter but LFS. */
export async function guardedGit(
  from: Git,
  gitDir: string,
  path: string,
): Promise<Pick<Folder, 'git' | 'missedFilters'>> {
  const filters = await from.with({ GIT_DIR: gitDir }).settings('^filter\\.')
  const config = Object.fromEntries(WHOLE_INDEX.map((key) => [key, 'false']))
  const missedFilters: string[] = []
  for (const [key, command] of filters) {
    const name = key.match(/^filter\.(.*)\.(clean|smudge|process)$/)?.[1]
    if (name === undefined || LFS.test(command)) continue
    Object.assign(config, { [key]: '', [`filter.${name}.required`]: 'false' })
    if (/^(true|yes|on|1|)$/i.test(filters.get(`filter.${name}.required`) ?? 'no')) missedFilters.push(name)
  }
  return { git: from.with({ GIT_DIR: gitDir, GIT_WORK_TREE: path }, config, path), missedFilters }
}

export async function openFolder(repo: Repo, worktree: Worktree): Promise<Folder> {
  const entry = findEntry(repo, worktree)
  if (!entry || !existsSync(worktree.path))
    throw new VibeError(
      'refused',
      `The task's worktree at ${worktree.path} has gone. Resume the task to bring it back.`,
    )
  return { worktree, repo, entry, ...(await guardedGit(repo.git, entry, worktree.path)) }
}

/** Actions on one worktree take turns. */
export function inFolder<T>(desk: Desk, worktree: Worktree, act: (folder: Folder) => Promise<T>): Promise<T> {
  return desk.inTurn(worktree.path, async () =>
    act(await openFolder(await openRepository(desk.settings, worktree.repository), worktree)),
  )
}

const toInput = (paths: string[]): Buffer => Buffer.from(paths.map((path) => `${path}\0`).join(''), 'latin1')

/** A repository inside the folder counts as plain files. Git looks into one only once the index has a path there. */
async function untrackedFiles(git: Git, worktree: Worktree, opened = new Set<string>()): Promise<string[]> {
  const paths = await git.fields(
    ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=__pycache__/'],
    'latin1',
  )
  const nested = paths.filter((path) => path.endsWith('/') && !opened.has(path))
  if (nested.length === 0) {
    const copied = new Set(copiedFiles(worktree).map((path) => Buffer.from(path).toString('latin1')))
    return paths.filter((path) => !copied.has(path))
  }
  const blob = await git.text(['hash-object', '--stdin'])
  const input = toInput(nested.map((path) => `100644 ${blob}\t${path}.vibebox-absent`))
  await git.bytes(['update-index', '-z', '--index-info'], { input })
  return untrackedFiles(git, worktree, new Set([...opened, ...nested]))
}

const placeOf = ({ path }: Worktree, name: string): Buffer =>
  Buffer.concat([Buffer.from(`${path}/`), Buffer.from(name, 'latin1')])

/** The files that the set-up command made and that nobody has changed since. They are not the task's work. */
function leftovers(worktree: Worktree): Set<string> {
  const list = ownPath(worktree, 'leftovers')
  if (!existsSync(list)) return new Set()
  const { mtimeMs } = statSync(list)
  const isUnchanged = (name: string): boolean =>
    (lstatSync(placeOf(worktree, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) <= mtimeMs
  return new Set((JSON.parse(readText(list)) as string[]).filter(isUnchanged))
}

async function newFiles(git: Git, worktree: Worktree): Promise<string[]> {
  const left = leftovers(worktree)
  return (await untrackedFiles(git, worktree)).filter((path) => !left.has(path))
}

/** The files that appear until this is disposed of are the set-up command's. */
export async function notingLeftovers(desk: Desk, worktree: Worktree): Promise<AsyncDisposable> {
  const before = new Set(await inFolder(desk, worktree, ({ git }) => newFiles(git, worktree)))
  async function note({ git }: Folder): Promise<void> {
    const made = (await untrackedFiles(git, worktree)).filter((path) => !before.has(path))
    writeAtomic(ownPath(worktree, 'leftovers'), JSON.stringify(made))
  }
  return { [Symbol.asyncDispose]: () => inFolder(desk, worktree, note) }
}

/** Does the work of `git add -A`, which would start git in each submodule, under that folder's own settings. */
export async function stage(folder: Folder, git = folder.git): Promise<string> {
  const untracked = await newFiles(git, folder.worktree)
  const changes = await git.fields(['diff-files', '-z', '--name-status', '--ignore-submodules=dirty'], 'latin1')
  const [gone, present]: [string[], string[]] = [[], untracked]
  for (let at = 0; at < changes.length; at += 2) (changes[at] === 'D' ? gone : present).push(changes[at + 1]!)
  if (gone.length) await git.bytes(['update-index', '--force-remove', '-z', '--stdin'], { input: toInput(gone) })
  if (present.length)
    await git.bytes(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: toInput(present) })
  return git.text(['write-tree'])
}

/** The folder as a tree. Its index and objects are kept apart, so looking leaves nothing in the user's repository. */
export async function look(folder: Folder): Promise<{ git: Git; tree: string }> {
  const [index, objects] = [ownPath(folder.worktree, 'look/index'), ownPath(folder.worktree, 'look/objects')]
  const git = folder.git.with({
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: objects,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(folder.repo.common, 'objects')),
  })
  const afresh = (): Promise<string> => {
    remove(`${index}.lock`)
    mkdirSync(objects, { recursive: true })
    copyIndex(join(folder.entry, 'index'), index)
    return stage(folder, git)
  }
  // A file can vanish while git reads it.
  return { git, tree: await afresh().catch(afresh) }
}

/** Whether the folder holds just what its branch does. */
export async function isClean(folder: Folder): Promise<boolean> {
  return (await isOnBranch(folder)) && (await look(folder)).tree === (await folder.git.treeOf('HEAD'))
}

export async function isOnBranch({ git, worktree }: Folder): Promise<boolean> {
  return (await git.ask(['symbolic-ref', 'HEAD'])) === `refs/heads/${worktree.branch}`
}

/** Moves a clean folder and its branch to another commit. */
export async function moveFolder(folder: Folder, from: string, to: string): Promise<void> {
  await stage(folder)
  const left = leftovers(folder.worktree)
  const added = ['diff-tree', '-r', '-z', '--name-only', '--diff-filter=A', from, to]
  for (const name of left.size > 0 ? await folder.git.fields(added, 'latin1') : [])
    if (left.has(name)) rmSync(placeOf(folder.worktree, name))
  await folder.git.bytes(['read-tree', '-m', '-u', from, to])
  await folder.git.bytes(['update-ref', `refs/heads/${folder.worktree.branch}`, to, from])
}
