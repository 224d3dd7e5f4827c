import { type Dirent, lstatSync, readFileSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join, relative } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { errorCode } from '../../contracts/errors.ts'
import { hold } from '../../system/held.ts'
import { ToolError } from '../tool.ts'
import type { Place, Workspace } from './workspace.ts'

const SKIPPED = ['.git', 'node_modules']

type IgnoreFile = { folder: string; rules: Ignore }
export type Found = Place & { isFile: boolean }

/** Files and links below a place, nearest first. Links are not followed, and what git ignores is left out. */
export async function* walk(
  workspace: Workspace,
  start: Place,
  signal: AbortSignal,
  glob?: string,
): AsyncGenerator<Found> {
  const stats = lstatSync(start.path, { throwIfNoEntry: false })
  if (!stats) throw new ToolError(`${start.name} does not exist.`)
  if (!stats.isDirectory()) return yield { ...start, isFile: stats.isFile() }
  const wanted = glob ? new Bun.Glob(glob.includes('/') ? glob : `**/${glob}`) : undefined
  const queue = [{ folder: start.path, outer: ignoreFilesAbove(workspace.root, start.path) }]
  for (const { folder, outer } of queue) {
    signal.throwIfAborted()
    const ignoreFiles = [...ignoreFileIn(folder), ...outer]
    for (const entry of await entriesOf(folder)) {
      const path = join(folder, entry.name)
      const name = relative(workspace.root, path)
      if (SKIPPED.includes(entry.name) || workspace.isHidden(path) || isIgnored(ignoreFiles, path, entry.isDirectory()))
        continue
      if (entry.isDirectory()) queue.push({ folder: path, outer: ignoreFiles })
      else if (!wanted || wanted.match(name) || wanted.match(relative(start.path, path)))
        yield { path, name, isFile: entry.isFile() }
    }
  }
}

async function entriesOf(folder: string): Promise<Dirent[]> {
  try {
    using held = hold(folder, true)
    return (await readdir(held.path, { withFileTypes: true })).toSorted((a, b) => (a.name < b.name ? -1 : 1))
  } catch (error) {
    if (errorCode(error) === 'EACCES' || errorCode(error) === 'ENOENT') return []
    throw error
  }
}

function ignoreFileIn(folder: string): IgnoreFile[] {
  const path = join(folder, '.gitignore')
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return []
    return [{ folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(path, 'utf8')) }]
  } catch (error) {
    if (errorCode(error) === 'EACCES') return []
    throw error
  }
}

/** None for a folder that is itself ignored: whoever names it wants to see inside. */
function ignoreFilesAbove(root: string, start: string): IgnoreFile[] {
  const found: IgnoreFile[] = []
  for (let folder = start; folder !== root;) found.push(...ignoreFileIn((folder = join(folder, '..'))))
  return isIgnored(found, start, true) ? [] : found
}

/** The innermost file that has a say decides. */
function isIgnored(ignoreFiles: IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(relative(folder, path) + (isFolder ? '/' : ''))
    if (ignored || unignored) return ignored
  }
  return false
}
