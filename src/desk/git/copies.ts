import { constants, lstatSync, mkdirSync, statSync } from 'node:fs'
import { copyFile, realpath } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import { isInside, writeAtomic } from '../../system/files.ts'
import { copiedFiles, type Folder, ownPath } from './folder.ts'

const MAX_COPIES = 10_000

/** Makes the folders above a path of the worktree. False where a link or a file is in the way. */
export function makeWayTo(root: string, path: string): boolean {
  const parent = dirname(path)
  if (parent === '.') return true
  if (!makeWayTo(root, parent)) return false
  const found = lstatSync(join(root, parent), { throwIfNoEntry: false })
  if (!found) mkdirSync(join(root, parent))
  return found?.isDirectory() ?? true
}

/** Copies each ignored file that the globs match, once, and never over a file of the worktree. */
export async function copyIgnored({ repo, worktree }: Folder, globs: string[]): Promise<void> {
  // They are the operator's, and not the project's.
  if (globs.length === 0 || repo.git.isFenced) return
  const outside = globs.find((glob) => glob.split('/').includes('..'))
  if (outside) throw new VibeError('usage', `The files to copy must be inside the repository, and ${outside} is not.`)
  const patterns = globs.map((glob) => `:(glob)${glob.replace(/^\/+/, '')}`)
  const listed = await repo.git.fields(['ls-files', '-z', '-o', '-i', '--exclude-standard', '--', ...patterns])
  if (listed.length > MAX_COPIES)
    throw new VibeError('usage', `The files to copy number ${listed.length}, and at most ${MAX_COPIES} are copied.`)
  const known = new Set(copiedFiles(worktree))
  const fresh = listed.filter((path) => !known.has(path))
  const root = await realpath(repo.git.folder)
  for (const path of fresh) {
    const source = await realpath(join(root, path)).catch(() => '')
    if (!isInside(source, root) || isInside(source, repo.common) || !statSync(source).isFile()) continue
    const target = join(worktree.path, path)
    if (makeWayTo(worktree.path, path) && !lstatSync(target, { throwIfNoEntry: false }))
      await copyFile(source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE)
  }
  // The list keeps them out of every commit, whatever becomes of `.gitignore`.
  if (fresh.length > 0) writeAtomic(ownPath(worktree, 'copied'), JSON.stringify([...known, ...fresh]))
}
