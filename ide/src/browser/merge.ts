import { diff3Merge } from 'node-diff3'

/** Comparing takes quadratic time where lines repeat, so more than this counts as one clash. */
const MAX_COMPARED_LINES = 5000

export interface Merged {
  /** With git's markers around each clash. */
  text: string
  isClean: boolean
}

function sharedLines(versions: string[][], most: number, indexOf: (count: number) => number): number {
  const isShared = (index: number): boolean => versions.every((lines) => lines.at(index) === versions[0].at(index))
  let count = 0
  while (count < most && isShared(indexOf(count))) count++
  return count
}

/** Joins the editor's and the disk's changes to `base`, line by line. */
export function merge(base: string, mine: string, theirs: string): Merged {
  if (mine === theirs || theirs === base) return { text: mine, isClean: true }
  if (mine === base) return { text: theirs, isClean: true }
  const versions = [mine, base, theirs].map((text) => text.split('\n'))
  const shortest = Math.min(...versions.map(({ length }) => length))
  const head = sharedLines(versions, shortest, (count) => count)
  const tail = sharedLines(versions, shortest - head, (count) => -1 - count)
  const [a, o, b] = versions.map((lines) => lines.slice(head, lines.length - tail))
  const regions: { ok?: string[]; conflict?: { a: string[]; b: string[] } }[] =
    Math.max(a.length, o.length, b.length) > MAX_COMPARED_LINES ? [{ conflict: { a, b } }] : diff3Merge(a, o, b)
  const middle = regions.flatMap(
    ({ ok, conflict }) => ok ?? ['<<<<<<< yours', ...conflict!.a, '=======', ...conflict!.b, '>>>>>>> on disk'],
  )
  const [lines] = versions
  return {
    text: [...lines.slice(0, head), ...middle, ...lines.slice(lines.length - tail)].join('\n'),
    isClean: regions.every(({ ok }) => ok),
  }
}
