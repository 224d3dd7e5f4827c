import { storable } from '../../store/store.ts'

const MAX_QUOTED_CHARS = 50_000

/** A block of Markdown that the text cannot break out of, and in which nothing is a link or a picture. */
export function fenced(whole: string, most = MAX_QUOTED_CHARS): string {
  const text = storable(whole.slice(0, most))
  // Three in a row would end the block.
  const tamed = text.replaceAll(/`{3,}/g, (run) => [...run].join('\u200B'))
  return `\`\`\`text\n${tamed}\n\`\`\`${whole.length > most ? '\n\nOnly its start is shown.' : ''}`
}
