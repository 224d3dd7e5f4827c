// What a model is shown of a log, however large that is.
import { clip } from '../../agent/clip.ts'
import { type Fault, findFaults } from './faults.ts'
import { readLines } from './log-lines.ts'

/** Of more kinds than this, those not seen for longest are forgotten. */
const MAX_KINDS = 500
const SHOWN = { traces: 8, traceChars: 2000, errors: 14, tail: 20, lineChars: 240, matches: 30 }

interface Kind {
  last: Fault
  first: number
  count: number
}

/** The latest kinds and the commonest, the latest first. */
function choose(kinds: Map<string, Kind>, most: number): Kind[] {
  const latest = [...kinds.values()].toReversed()
  const commonest = latest.slice(most / 2).toSorted((a, b) => b.count - a.count)
  return [...latest.slice(0, most / 2), ...commonest.slice(0, most / 2)]
}

const placeOf = ({ count, first, last }: Kind): string =>
  count === 1 ? `once, at line ${first}` : `${count} times, from line ${first} to ${last.number}`

export async function digestLog(file: string, signal: AbortSignal): Promise<string> {
  const [traces, errors] = [new Map<string, Kind>(), new Map<string, Kind>()]
  function note(fault: Fault): void {
    const kinds = fault.isTrace ? traces : errors
    const { first = fault.number, count = 0 } = kinds.get(fault.signature) ?? {}
    kinds.delete(fault.signature)
    kinds.set(fault.signature, { last: fault, first, count: count + 1 })
    if (kinds.size > MAX_KINDS) kinds.delete(kinds.keys().next().value!)
  }
  const { count, tail } = await findFaults(file, signal, note, SHOWN.tail)
  if (count === 0) return 'The log is empty.'
  const heading = (name: string, { size }: Map<string, Kind>, most: number): string =>
    `\n${name}: ${size === MAX_KINDS ? 'at least ' : ''}${size} different${size > most ? `, of which ${most} are shown` : ''}.`
  return [
    `The log has ${count} lines.`,
    heading('Stack traces', traces, SHOWN.traces),
    ...choose(traces, SHOWN.traces).map(
      (kind) => `\n(${placeOf(kind)})\n${clip(kind.last.lines.join('\n'), SHOWN.traceChars)}`,
    ),
    heading('Other error lines', errors, SHOWN.errors),
    ...choose(errors, SHOWN.errors).map(
      (kind) => `(${placeOf(kind)}) ${kind.last.lines[0]!.slice(0, SHOWN.lineChars)}`,
    ),
    '\nIts last lines, without stack frames:',
    ...tail.map((line) => line.slice(0, SHOWN.lineChars)),
  ]
    .join('\n')
    .toWellFormed()
}

/** The lines that hold a text, whatever its case: the last of them or, with `from`, the first from that line on. */
export async function searchLog(file: string, signal: AbortSignal, text: string, from?: number): Promise<string> {
  const wanted = text.toLowerCase()
  const shown: string[] = []
  let count = 0
  await readLines(file, signal, (line, number) => {
    const at = number < (from ?? 0) ? -1 : line.toLowerCase().indexOf(wanted)
    if (at < 0 || (++count > SHOWN.matches && from)) return
    const start = Math.max(0, at - SHOWN.lineChars)
    if (shown.push(`${number}: ${line.slice(start, start + 2 * SHOWN.lineChars)}`) > SHOWN.matches) shown.shift()
  })
  const part = count > shown.length ? ` These are the ${from ? 'first' : 'last'} ${shown.length}.` : ''
  return [`Lines that match: ${count}.${part}`, ...shown].join('\n').toWellFormed()
}
