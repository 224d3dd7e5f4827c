// Tells a burst of new errors from old ones, and from the service's usual noise. No text of the log is kept.
import { findFaults } from './faults.ts'
import { readLines } from './log-lines.ts'

const NEW_KINDS_BURST = 5
const ANY_KIND_BURST = 10
const TIMES_USUAL = 4
const MAX_KNOWN = 200

export interface Reading {
  /** The last line's number, and a hash of the few lines before it. The last itself may have been half written. */
  line: number
  mark: number
  /** Errors in the whole log, and the running mean of new ones at each look. */
  total: number
  usual: number
  /** The kinds of error that have been seen outside a burst. */
  known: string[]
}

/** Where the last reading ended, in a log that has grown or has lost its start. 0 if that place is gone. */
async function findPlace(file: string, signal: AbortSignal, last?: Reading): Promise<{ end: number; mark: number }> {
  let [end, mark, next] = [0, 0, 0]
  await readLines(file, signal, (line, number) => {
    // Each shift pushes the oldest line out of the 32 bits.
    ;[mark, next] = [next, (next << 6) ^ Bun.hash.crc32(line)]
    if (mark === last?.mark && end !== last.line) end = number
  })
  return { end, mark }
}

/** What the first reading finds is old. */
export async function readBurst(
  file: string,
  signal: AbortSignal,
  last?: Reading,
): Promise<{ burst: number; reading: Reading }> {
  const { end, mark } = await findPlace(file, signal, last)
  const [known, seen] = [new Set(last?.known), new Set(last?.known)]
  let [total, fresh, novel] = [0, 0, 0]
  const { count: line } = await findFaults(file, signal, ({ signature, number }) => {
    total++
    if (number <= end) return
    fresh++
    if (!known.has(signature)) novel++
    seen.delete(signature)
    if (seen.add(signature).size > MAX_KNOWN) seen.delete(seen.values().next().value!)
  })
  if (!last) return { burst: 0, reading: { line, mark, total, usual: total, known: [...seen] } }
  const expected = end > 0 ? last.usual : Math.max(last.usual, last.total)
  // A log with more kinds of error than are remembered always has some that seem new.
  const leastNovel = NEW_KINDS_BURST + (known.size === MAX_KNOWN ? TIMES_USUAL * expected : 0)
  if (novel >= leastNovel || fresh >= ANY_KIND_BURST + TIMES_USUAL * expected)
    return { burst: fresh, reading: { ...last, line, mark } }
  return { burst: 0, reading: { line, mark, total, usual: (last.usual + fresh) / 2, known: [...seen] } }
}
