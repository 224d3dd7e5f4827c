import { basename, dirname } from 'node:path'
import { isInside } from '../../system/files.ts'
import type { Site } from '../assignment.ts'
import { objectsOf } from '../git/contents.ts'

const LIST_CHARS = 8000
const MAX_LISTED_BYTES = 8 * 2 ** 20
const NAMES_A_FOLDER = [100, 30, 10, 4]

/** A line a folder. A long list names fewer files in each, and then leaves out the deepest folders. */
export function compactList(paths: string[], packageFolder: string): string {
  const rank = (folder: string): number =>
    folder === '.' ? -1000 : folder.split('/').length - (packageFolder && isInside(folder, packageFolder) ? 100 : 0)
  const folders = [...Map.groupBy(paths, (path) => dirname(path))]
    .map(([folder, files]) => ({ folder, files, place: rank(folder) }))
    .toSorted((a, b) => a.place - b.place)
  let lines: string[] = []
  for (const most of NAMES_A_FOLDER) {
    let chars = 0
    lines = []
    for (const { folder, files } of folders) {
      const names = files.slice(0, most).map((path) => basename(path))
      const line = `${folder}/: ${names.join(', ')}${files.length > most ? ` and ${files.length - most} more` : ''}`
      if ((chars += line.length + 1) > LIST_CHARS) break
      lines.push(line)
    }
    if (lines.length === folders.length) return lines.toSorted().join('\n')
  }
  return [...lines.toSorted(), `(and ${folders.length - lines.length} more folders)`].join('\n')
}

/** Spares the model its first steps. */
export async function fileList({ desk, worktree, repository }: Site): Promise<string> {
  const git = await objectsOf(desk, worktree)
  const args = ['ls-tree', '-r', '-z', '--name-only', worktree.baseCommit]
  const paths = (await git.attempt(args, { maxBytes: MAX_LISTED_BYTES })).stdout.toString().split('\0').slice(0, -1)
  return `# Files\n${compactList(paths, repository.packageFolder)}`
}
