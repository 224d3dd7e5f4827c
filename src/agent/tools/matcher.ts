// The process in which `search` tries a pattern. A badly written one takes seconds a line, and cannot be interrupted.
export interface Matching {
  pattern: string
  flags: string
  files: { name: string; text: string }[]
  most: number
  /** It gives up by itself, in case nobody is left to end it. */
  timeoutMs: number
}

const SHOWN_CHARS = 240

const { pattern, flags, files, most, timeoutMs }: Matching = await Bun.stdin.json()
const expression = new RegExp(pattern, flags)

function* matches(): Generator<string> {
  for (const { name, text } of files)
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      if (performance.now() > timeoutMs) process.exit(1)
      const at = line.search(expression)
      if (at < 0) continue
      const start = line.length > SHOWN_CHARS ? Math.max(0, at - SHOWN_CHARS / 2) : 0
      yield `${name}:${index + 1}:${line.slice(start, start + SHOWN_CHARS).toWellFormed()}`
    }
}

await Bun.write(Bun.stdout, JSON.stringify(matches().take(most).toArray()))
