import type { PushMessage } from '../../contracts/hosting/phone.ts'
import { oneLine } from '../../contracts/text.ts'

/** RFC 8291: what is left of the 4,096 bytes that every push service must take. */
export const MAX_PAYLOAD_BYTES = 3993
/** In characters of up to four bytes. No phone shows more. */
const [TITLE_CHARS, BODY_CHARS] = [100, 400]

function clip(text: string, length: number): string {
  const letters = [...oneLine(text.slice(0, 4 * length))]
  return letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : letters.join('')
}

/** Takes out the marks that Crew's messages use. A notification would show them as they are. */
export const plain = (markdown: string): string =>
  markdown
    .slice(0, 4 * BODY_CHARS)
    .replaceAll(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replaceAll(/\\([!-/:-@[-`{-~])|\*\*|`|^(?:#+|>|[-*]) /gm, '$1')

export const payloadOf = ({ title, body, path, tag }: PushMessage): string =>
  JSON.stringify({ title: clip(title, TITLE_CHARS), body: clip(body, BODY_CHARS), path, tag })
