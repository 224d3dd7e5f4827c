import { stat } from 'node:fs/promises'
import { isAbsolute, join, normalize, relative } from 'node:path'
import ignore from 'ignore'
import { isInside, realPath } from '../../system/files.ts'
import { readHeld } from '../../system/held.ts'
import type { Site } from '../assignment.ts'

export const MAX_TEXT_BYTES = 16 * 2 ** 20

/** Models often give a path in full. */
export const fromRoot = (root: string, path: string): string =>
  normalize(isAbsolute(path) && isInside(path, root) ? relative(root, path) : path)

/** Where a path really is, unless it or a link on the way leads out of the folder or into git's own. */
export function placeIn(root: string, path: string): string | undefined {
  if (isAbsolute(path) || path.toLowerCase().split('/').includes('.git')) return undefined
  try {
    const place = realPath(join(root, path))
    return isInside(place, realPath(root)) ? place : undefined
  } catch {
    return undefined
  }
}

/** Undefined for anything but a plain file in the folder that is small enough to read. */
export async function textIn(root: string, path: string): Promise<string | undefined> {
  const place = placeIn(root, path)
  const stats = place ? await stat(place).catch(() => undefined) : undefined
  return stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? readHeld(place!).toString() : undefined
}

export function protectedIn({ project }: Pick<Site, 'project'>): (path: string) => boolean {
  const rules = ignore({ allowRelativePaths: true }).add(project.protectedPaths)
  return (path) => rules.ignores(path)
}
