import { createReadStream } from 'node:fs'
import { join } from 'node:path'
import type { Settings } from '../../system/settings.ts'

/** The rest of a longer line is dropped. */
const MAX_LINE_CHARS = 16_000
/** How JSON loggers write a stack trace. */
const ESCAPED_TRACE = /\\n(?: {2,}at |\\t| {2}File )/
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '', '"': '"', '\\': '\\' }
/** Each deploy by commands has a folder of its own. Without it, a frame names the repository's file, the same each time. */
const DEPLOY_FOLDER = /(?<![^\s("'])[^\s("']*\/deploys\/[\da-f-]{36}\/(?:staging|production)\/[\da-f-]{36}\/code\//g

export const logsFolder = ({ home }: Settings): string => join(home, 'service-logs')

/** Streams a log without its colours, and with each trace that JSON put on one line spread out again. Gives the count. */
export async function readLines(
  file: string,
  signal: AbortSignal,
  take: (line: string, number: number) => void,
): Promise<number> {
  let [rest, count] = ['', 0]
  const give = (line: string): void =>
    take(line.includes('/deploys/') ? line.replace(DEPLOY_FOLDER, '') : line, ++count)
  function pass(raw: string): void {
    const cut = raw.slice(0, MAX_LINE_CHARS)
    const line = (cut.includes('\x1b') ? Bun.stripANSI(cut) : cut).trimEnd()
    if (!ESCAPED_TRACE.test(line)) return give(line)
    for (const part of line.replace(/\\([ntr"\\])/g, (_, letter) => ESCAPES[letter]!).split('\n')) give(part)
  }
  for await (const chunk of createReadStream(file, { encoding: 'utf8' })) {
    signal.throwIfAborted()
    const lines = (rest + chunk).split('\n')
    rest = lines.pop()!.slice(0, MAX_LINE_CHARS)
    for (const line of lines) pass(line)
    // Reads that are ready at once would keep the daemon from answering.
    await new Promise(setImmediate)
  }
  if (rest) pass(rest)
  return count
}
