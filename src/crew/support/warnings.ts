// What the user should look at twice before a draft leaves the house. These are hints: the approval is the guard.
import { type Block, textOf } from '../../contracts/messages.ts'

const MIN_QUOTED_CHARS = 20
const DOCS = /\.(mdx?|txt|rst|adoc)$|(^|\/)(readme|license|changelog)$/i
const SECRET_SHAPES = [
  /\[secret]/,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
  /\b(sk|rk|ghp|gho|ghs|github_pat|glpat|xox[abpr]|whsec|vbs)[-_][\w-]{12}/,
  /\bAKIA[A-Z\d]{16}/,
  /:\/\/[^\s/:@]{0,100}:[^\s/@]{1,200}@/,
  /(password|passwd|secret|token|api[ _-]?key)\w{0,20}["']?\s{0,3}[:=]\s{0,3}["']?[^\s"']{8}/i,
]

export const WARNINGS = {
  code: 'It quotes source code.',
  secret: 'It holds something that looks like a secret.',
  link: 'It holds a link or an address that came from the ticket.',
}

const squeezed = (text: string): string => text.replace(/\s+/g, '')

const looksRandom = (word: string): boolean =>
  /^[\da-f]{32,}$/i.test(word) || ((word.match(/\d+/g)?.length ?? 0) >= 3 && /[a-z]/.test(word) && /[A-Z]/.test(word))

const hostsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\d.-]+/gu) ?? []).flatMap((word) => {
    const labels = word.split('.').filter(Boolean)
    const isHost = labels.length > 1 && (/^\p{L}{2,}$/u.test(labels.at(-1)!) || /^\d+(\.\d+){3}\.?$/.test(word))
    return isHost ? labels.slice(labels.length > 2 && labels.at(-2)!.length <= 3 ? -3 : -2).join('.') : []
  })

/** The lines that `read` and `search` showed of files that are not documentation. */
export function sourceSeen(blocks: Block[]): string[] {
  const calls = new Map(blocks.flatMap((block) => (block.type === 'tool_use' ? [[block.id, block] as const] : [])))
  return blocks.flatMap((block) => {
    if (block.type !== 'tool_result' || block.is_error) return []
    const { name = '', input } = calls.get(block.tool_use_id) ?? {}
    const lines = textOf(block.content).split('\n')
    // Claude Code puts its server's name before a tool's.
    if (/(^|__)read$/.test(name))
      return DOCS.test((input as { path: string }).path) ? [] : lines.map((line) => line.replace(/^\d+\t/, ''))
    return (/(^|__)search$/.test(name) ? lines : []).flatMap((line) => {
      const [, path = '', text = ''] = /^(.*?):\d+:(.*)$/.exec(line) ?? []
      return DOCS.test(path) ? [] : text
    })
  })
}

export function warningsFor(draft: string, ticket: string, source: string[]): string[] {
  const [dense, foreign] = [squeezed(draft), new Set(hostsIn(ticket))]
  const signs = {
    code: source.map(squeezed).some((line) => line.length >= MIN_QUOTED_CHARS && dense.includes(line)),
    secret: SECRET_SHAPES.some((shape) => shape.test(draft)) || draft.match(/[\w+=-]{24,}/g)?.some(looksRandom),
    link: hostsIn(draft).some((host) => foreign.has(host)),
  }
  return (['code', 'secret', 'link'] as const).filter((sign) => signs[sign]).map((sign) => WARNINGS[sign])
}
