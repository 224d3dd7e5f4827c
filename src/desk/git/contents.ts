import { rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { ChangedFile } from '../../contracts/changes.ts'
import { refusal, VibeError } from '../../contracts/errors.ts'
import type { Git } from '../../system/git.ts'
import { hold } from '../../system/held.ts'
import type { Desk } from '../desk.ts'
import type { TaskRow } from '../records.ts'
import { makeWayTo } from './copies.ts'
import { inFolder } from './folder.ts'
import { reachRepository } from './home.ts'
import { nameOf } from './names.ts'
import type { StoredWorktree, Worktree } from './record.ts'
import { look } from './staging.ts'

const CHANGES: Record<string, ChangedFile['change']> = { A: 'added', D: 'deleted', R: 'renamed' }

/** Reads the folder as it stands, with its untracked files, as a tree. */
export function readFolder<T>(
  desk: Desk,
  worktree: Worktree,
  read: (git: Git, tree: string) => Promise<T>,
): Promise<T> {
  return inFolder(desk, worktree, async (folder) => {
    const { git, tree } = await look(folder)
    return read(forDiffs(git, folder.repo.common), tree)
  })
}

/** Git with no folder of files, so that no `.gitattributes` of an agent's can pass its text off as binary. */
export const forDiffs = (git: Git, common: string): Git =>
  git.with({ GIT_DIR: common, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: join(common, 'no-index') }, {}, common)

export async function objectsOf(desk: Desk, worktree: Worktree): Promise<Git> {
  const { git, common } = await reachRepository(desk, worktree.repositoryId)
  return forDiffs(git, common)
}

export async function compare(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  const fields = await git.fields(['diff-tree', '-r', '-z', '-M', '--raw', '--numstat', from, to])
  const named: Pick<ChangedFile, 'path' | 'oldPath' | 'change'>[] = []
  let at = 0
  while (fields[at]?.startsWith(':')) {
    const change = CHANGES[fields[at++]!.split(' ')[4]![0]!] ?? 'modified'
    named.push({ change, oldPath: change === 'renamed' ? fields[at++]! : null, path: fields[at++]! })
  }
  return named.map((file) => {
    const [added, removed] = fields[at]!.split('\t')
    at += file.oldPath === null ? 1 : 3
    return { ...file, added: Number(added) || 0, removed: Number(removed) || 0, isBinary: added === '-' }
  })
}

export async function fileAt(
  desk: Desk,
  worktree: Worktree,
  commit: string,
  path: string,
): Promise<Buffer | undefined> {
  const { code, stdout, isCut } = await (
    await objectsOf(desk, worktree)
  ).attempt(['cat-file', 'blob', `${commit}:${path}`])
  if (isCut) throw new VibeError('failed', `${path} is too large to read.`)
  return code === 0 ? stdout : undefined
}

/** Named after the branch, which stays when the title changes. */
export const specPath = (worktree: StoredWorktree, task: TaskRow): string =>
  `specs/${worktree.branch.match(/^vibebox.(\d+-[a-z0-9-]+)$/)?.[1] ?? nameOf(task)}.md`

/** Writes `specs/NUMBER-SLUG.md` into the worktree. */
export function keepSpec(worktree: Worktree, task: TaskRow, text: string): void {
  const path = specPath(worktree, task)
  if (!makeWayTo(worktree.path, path))
    throw refusal(`The spec cannot be kept in ${path}, because specs is not a plain folder.`)
  using folder = hold(join(worktree.path, dirname(path)), true)
  const file = join(folder.path, basename(path))
  // Whatever is there may be a link.
  rmSync(file, { force: true })
  writeFileSync(file, text, { flag: 'wx' })
}
