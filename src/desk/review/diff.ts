import type { FileDiff } from '../../contracts/changes.ts'
import type { Git } from '../../system/git.ts'

const MAX_DIFF_BYTES = 2 * 2 ** 20
export const MAX_DIFF_LINES = 10_000
export const MAX_LINE_CHARS = 2000

const KINDS = { ' ': 'same', '+': 'added', '-': 'removed' } as const

/** `paths` are a file's names before and after. */
export async function diffOf(git: Git, from: string, to: string, paths: string[]): Promise<FileDiff> {
  // A file may have become a folder of the same name.
  const specs = paths.map((path) => `:(literal)${path}`)
  const below = paths.filter((path) => !paths.some((other) => other.startsWith(`${path}/`)))
  specs.push(...below.map((path) => `:(exclude,glob)${path.replaceAll(/[\\*?[]/g, '\\$&')}/**`))
  const args = ['diff-tree', '-r', '-p', '-M', from, to, '--', ...specs]
  const whole = git.with({}, { 'diff.suppressBlankEmpty': 'false' })
  const { code, stdout, stderr, isCut } = await whole.attempt(args, { maxBytes: MAX_DIFF_BYTES })
  if (code !== 0 && !isCut) throw new Error(stderr)
  const diff = parseDiff(stdout.toString())
  return { ...diff, isCut: diff.isCut || isCut }
}

export function parseDiff(patch: string): FileDiff {
  const hunks: FileDiff['hunks'] = []
  let [before, after, count, isCut] = [0, 0, 0, false]
  let lines: FileDiff['hunks'][number]['lines'] | undefined
  for (const line of patch.split('\n')) {
    const start = line.match(/^@@ -(\d+)\S* \+(\d+)/)
    const kind = KINDS[line[0] as keyof typeof KINDS]
    if (start) {
      ;[before, after, lines] = [Number(start[1]), Number(start[2]), []]
      hunks.push({ header: line, lines })
    } else if (line.startsWith('diff ')) lines = undefined
    else if (lines && kind) {
      if (++count > MAX_DIFF_LINES) return { hunks, isCut: true }
      isCut ||= line.length > MAX_LINE_CHARS + 1
      const text = line.slice(1, MAX_LINE_CHARS + 1).replace(/\r$/, '')
      lines.push({ kind, old: kind === 'added' ? null : before++, new: kind === 'removed' ? null : after++, text })
    }
  }
  return { hunks, isCut }
}
