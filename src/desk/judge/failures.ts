import type { Result } from './trials.ts'

const FAILURE = /fail|error|exception|panic|not ok|[✗✖✕×●]/i
const SUCCESS = /^\s*([✓✔√]|ok\b|\(pass\)|PASS\b|--- PASS|=== RUN|# Subtest)|\b(PASSED|\.\.\. ok)\b/
const TALLY = /\b(\d+) (fail|error|problem)|\bfail(?:ures|ed)?[:= ]+(\d+)/i
/** What differs from run to run, or moves with an edit: times, positions, addresses, temporary names and ordinals. */
const NOISE =
  /\d{4}-\d\d-\d\dT\S+|[\d.]+ ?m?s\b|\d*(:\d+)+|\(\d+,\d+\)|line \d+|0x[\da-f]+|\/tmp\/\S+|^\W*(not ok )?\d+/gi
const LINE_CHARS = 500

function read({ output }: Result): { tally: number; lines: string[] } {
  const all = output.split('\n').map((line) => line.slice(0, LINE_CHARS))
  const failures = all.filter((line) => FAILURE.test(line) && !SUCCESS.test(line))
  const tallies = failures.map((line) => TALLY.exec(line)).map((found) => Number(found?.[1] ?? found?.[3] ?? 0))
  const lines = failures.length > 0 ? failures.filter((line) => !TALLY.test(line)) : all
  return {
    tally: tallies.reduce((sum, each) => sum + each, 0),
    lines: lines.map((line) => line.replace(NOISE, '').replace(/\s+/g, ' ').trim()),
  }
}

/** Whether every failure that a command reports is one that it reported before. In doubt, it is not. */
export function failsAsBefore(now: Result, before: Result): boolean {
  const isWhole = ({ outcome, isCut }: Result): boolean => outcome === 'exited' && !isCut
  if (before.passed || !isWhole(now) || !isWhole(before) || now.exitCode !== before.exitCode) return false
  const [is, was] = [read(now), read(before)]
  const known = Map.groupBy(was.lines, (line) => line)
  return is.tally <= was.tally && is.lines.every((line) => known.get(line)?.pop() !== undefined)
}
