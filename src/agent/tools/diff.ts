import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import type { Redactor } from '../../system/redactor.ts'

export const MAX_DIFF_CHARS = 20_000
/** Comparing takes the square of the lines that differ. */
const MAX_DIFFERING_LINES = 600
export const CUT = '\\ The rest of this change is not shown'

export interface TextChange {
  /** Relative to the root. */
  name: string
  /** Null where there is no file. */
  old: string | null
  text: string | null
}

/** A unified diff for the user to read, masked, and cut at a line when it is long. */
export function diffOf(changes: TextChange[], redactor: Redactor): string {
  let diff = ''
  for (const change of changes) if (diff.length <= MAX_DIFF_CHARS) diff += fileDiff(change, redactor)
  if (diff.length <= MAX_DIFF_CHARS) return diff
  return `${diff
    .slice(0, MAX_DIFF_CHARS)
    .replace(/\n[^\n]{0,200}$/, '')
    .toWellFormed()}\n${CUT}\n`
}

function fileDiff({ name, old, text }: TextChange, redactor: Redactor): string {
  const [from, to] = [old === null ? '/dev/null' : `a/${name}`, text === null ? '/dev/null' : `b/${name}`]
  const [before, after] = [redactor.text(old ?? ''), redactor.text(text ?? '')]
  const options = { context: 3, maxEditLength: MAX_DIFFERING_LINES, headerOptions: FILE_HEADERS_ONLY }
  const whole = createTwoFilesPatch(from, to, before, after, undefined, undefined, options)
  return whole ?? `--- ${from}\n+++ ${to}\n${firstDifference(before.split('\n'), after.split('\n'))}${CUT}\n`
}

/** The start of a change that is too large to compare, as lines removed and lines added. */
function firstDifference(before: string[], after: string[]): string {
  const start = Math.max(
    0,
    after.findIndex((line, index) => line !== before[index]),
  )
  const part = (lines: string[], sign: string): string[] =>
    lines.slice(start, Math.min(start + MAX_DIFFERING_LINES / 4, lines.length - 1)).map((line) => `${sign}${line}\n`)
  const [removed, added] = [part(before, '-'), part(after, '+')]
  return `@@ -${start + 1},${removed.length} +${start + 1},${added.length} @@\n${removed.join('')}${added.join('')}`
}
