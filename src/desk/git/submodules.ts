// Submodules are filled from the user's own copies, as plain files. That needs no network and no credentials.
import { existsSync, lstatSync, mkdirSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { realPath } from '../../system/files.ts'
import type { Git } from '../../system/git.ts'
import { type Folder, guardedGit, ownPath } from './folder.ts'

interface Submodule {
  path: string
  commit: string
  index: string
  /** Undefined where the user's checkout lacks it. */
  git: Git | undefined
}

/** The outer ones first. One that is filled meanwhile is then searched for its own. */
async function* submodules(folder: Folder, parent = folder.git, prefix = ''): AsyncGenerator<Submodule> {
  const { worktree, repo } = folder
  if (![worktree.path, repo.git.folder].some((root) => existsSync(join(root, prefix, '.gitmodules')))) return
  for (const entry of await parent.fields(['ls-files', '-z', '--stage'])) {
    if (!entry.startsWith('160000')) continue
    const path = prefix + entry.slice(entry.indexOf('\t') + 1)
    const [place, source] = [join(worktree.path, path), join(repo.git.folder, path, '.git')]
    if (!existsSync(place) || realPath(place) !== place || !lstatSync(place).isDirectory()) continue
    const index = ownPath(worktree, 'submodules', Bun.hash(path).toString(36))
    // The operator's copies are not a fenced project's to have.
    const guarded = existsSync(source) && !repo.git.isFenced ? await guardedGit(repo.git, source, place) : undefined
    const git = guarded?.git.with({ GIT_INDEX_FILE: index })
    yield { path, commit: entry.split(' ')[1]!, index, git }
    if (git && existsSync(index)) yield* submodules(folder, git, `${path}/`)
  }
}

const contentsOf = ({ worktree }: Folder, path: string): string[] => readdirSync(join(worktree.path, path))

export async function fillSubmodules(folder: Folder): Promise<void> {
  for await (const { path, commit, index, git } of submodules(folder)) {
    if (!git || (!existsSync(index) && contentsOf(folder, path).length > 0)) continue
    mkdirSync(dirname(index), { recursive: true })
    await git.attempt(['update-index', '-q', '--ignore-submodules', '--refresh'])
    // It declines where the user's copy lacks the commit, or where a changed file would be lost.
    await git.attempt(['read-tree', '-m', '-u', commit])
  }
}

/** Those that hold work which no commit of the task can carry. One that the user cloned there counts if `orCloned`. */
export async function changedSubmodules(folder: Folder, orCloned: boolean): Promise<string[]> {
  const changed: string[] = []
  for await (const { path, index, git } of submodules(folder)) {
    const contents = contentsOf(folder, path)
    if (contents.includes('.git') ? orCloned : await (git && existsSync(index) ? differs(git) : contents.length > 0))
      changed.push(path)
  }
  return changed
}

async function differs(git: Git): Promise<boolean> {
  await git.attempt(['update-index', '-q', '--ignore-submodules', '--refresh'])
  const edited = await git.text(['diff-files', '--name-only', '--ignore-submodules=all'])
  return Boolean(edited || (await git.text(['ls-files', '--others', '--exclude-standard'])))
}
