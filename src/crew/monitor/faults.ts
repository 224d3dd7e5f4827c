// Finds stack traces and error lines. No pattern counts on a line's start, since platforms put times and names there.
import { readLines } from './log-lines.ts'

type Style = 'at' | 'python' | 'go'

export interface Fault {
  isTrace: boolean
  /** The same for each repetition, whatever its time, ids and addresses. */
  signature: string
  lines: string[]
  /** Of the line where it was recognised. */
  number: number
}

const MAX_CHARS = 400
/** Of a longer trace, the middle is left out. */
const [FIRST_LINES, LAST_LINES] = [18, 12]
const SIGNED_FRAMES = 50
const LOOK_BACK = 6

const FRAMES: [Style, RegExp][] = [
  // JavaScript and Java.
  ['at', /(?:^|\t| {2})at (?:[^()]+\([^()]*\)|\S*[a-z]\S*:\d+:\d+|async \S+:\d+)/],
  ['python', /File "[^"]+", line \d+/],
  ['go', /\t\S+\.go:\d+/],
]
const ANY_FRAME = /(?:^|\t| {2})at |File "|\.go:\d/
const HEADS: Record<Style, RegExp> = {
  at: /(?:Error|Exception|Throwable)\b|\berror:/,
  python: /Traceback \(most recent call last\)/,
  go: /panic|fatal error:/,
}
const GOES_ON = /Caused by: |Suppressed: |\[cause\]: |\.\.\. \d+ (?:more|common frames|lines)/
const PYTHON_END = /^[A-Za-z_][\w.]*(?::|$)|(?:Error|Exception|Exit|Interrupt)(?::|$)/
const ERROR_NAME = /\b[A-Z]\w*(?:Error|Exception)\b/
const ERROR_LINE =
  /\b(?:ERROR|FATAL|CRITICAL)\b|\[(?:error|crit|emerg)\]|level"?[=:] ?"?(?:error|fatal|[56]0)\b|(?:Error|Exception|\berror|\bpanic): /

const shapeOf = (line: string): string => line.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? '#' : word))

function frameOf(line: string): [Style, string] | undefined {
  if (!ANY_FRAME.test(line)) return undefined
  for (const [style, pattern] of FRAMES) {
    const frame = pattern.exec(line)?.[0]
    if (frame) return [style, frame]
  }
  return undefined
}

class Trace {
  readonly #lines: string[] = []
  readonly #frames: string[] = []
  #leftOut = 0

  constructor(
    readonly style: Style,
    readonly number: number,
  ) {}

  add(lines: string[], frame?: string): void {
    if (frame && this.#frames.length < SIGNED_FRAMES) this.#frames.push(frame)
    this.#lines.push(...lines)
    this.#leftOut += this.#lines.splice(FIRST_LINES, this.#lines.length - FIRST_LINES - LAST_LINES).length
  }

  /** Whether a line that is no frame may be part of it, after so many others that were none. */
  allows(line: string, between: number): boolean {
    if (this.style === 'at') return GOES_ON.test(line) && between < 3
    return this.style === 'go' ? between < 1 && !/panic: |fatal error:/.test(line) : between < 5
  }

  toFault(): Fault {
    const name = ERROR_NAME.exec(this.#lines.at(this.style === 'python' ? -1 : 0)!)?.[0]
    const gap = this.#leftOut > 0 ? [`[… ${this.#leftOut} lines left out …]`] : []
    const lines = this.#lines.toSpliced(FIRST_LINES, 0, ...gap)
    return { isTrace: true, signature: `${name} ${Bun.hash(this.#frames.join())}`, lines, number: this.number }
  }
}

/** Gives the number of lines, and the last of those that are no frames. A trace's own error line is not found a second time. */
export async function findFaults(
  file: string,
  signal: AbortSignal,
  found: (fault: Fault) => void,
  tailLength = 0,
): Promise<{ count: number; tail: string[] }> {
  const tail: string[] = []
  /** Lines that may yet turn out to belong to a trace. */
  const held: { line: string; number: number }[] = []
  let trace: Trace | undefined
  const takeHeld = (from = 0): string[] => held.splice(from).map(({ line }) => line)
  function release(keep: number): void {
    while (held.length > keep) {
      const { line, number } = held.shift()!
      if (ERROR_LINE.test(line))
        found({ isTrace: false, signature: `${Bun.hash(shapeOf(line))}`, lines: [line], number })
    }
  }
  function close(): void {
    if (trace) found(trace.toFault())
    trace = undefined
  }
  const count = await readLines(file, signal, (whole, number) => {
    const line = whole.slice(0, MAX_CHARS)
    const [style, frame] = frameOf(line) ?? []
    if (!style && tailLength > 0 && tail.push(line) > tailLength) tail.shift()
    if (style) {
      if (trace?.style !== style) {
        close()
        const head = held.findLastIndex((each) => HEADS[style].test(each.line))
        trace = new Trace(style, number)
        trace.add(takeHeld(head))
        release(0)
      }
      return trace.add([...takeHeld(), line], frame)
    }
    if (trace?.style === 'python' && PYTHON_END.test(line)) {
      trace.add([...takeHeld(), line])
      return close()
    }
    if (trace && !trace.allows(line, held.length)) close()
    held.push({ line, number })
    release(LOOK_BACK)
  })
  close()
  release(0)
  return { count, tail }
}
