// From a mail's bytes to what a ticket keeps of it.
import PostalMime, { type Email } from 'postal-mime'
import sanitize from 'sanitize-html'
import { clip } from '../../agent/clip.ts'
import { Address, MAX_MESSAGE_CHARS } from '../../contracts/crew/support.ts'
import type { Arrival } from './intake.ts'
import { OWN_HEADER } from './smtp.ts'

const MAX_HTML_CHARS = 300_000
/** Parsing takes far longer for many tags or lines than for many bytes, and a stranger chooses how many. */
const MAX_TAGS = 8000
const MAX_LINES = 200_000
const MAX_ATTACHMENTS = 20
const MAX_PARENTS = 50
const MAX_QUOTE_DEPTH = 5
const MESSAGE_ID = /<[!-;=?-~]{1,250}>/g
const BLOCKS = ['p', 'h1', 'h2', 'h3', 'h4', 'table', 'ul', 'ol', 'pre', 'blockquote']
const LINES = ['br', 'div', 'tr', 'li', 'hr']
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' }

export interface Mail extends Omit<Arrival, 'channel'> {
  /** The ids of the mails that it answers. */
  parents: string[]
}

/** A link keeps its address, and a quotation gets the marks that it has in plain text. */
export function htmlToText(html: string): string {
  const clean = sanitize(html.slice(0, MAX_HTML_CHARS).split('<', MAX_TAGS).join('<'), {
    allowedTags: [...BLOCKS, ...LINES, 'a', 'td'],
    allowedAttributes: { a: ['href'] },
    allowedSchemes: ['http', 'https'],
    nonTextTags: ['style', 'script', 'title', 'textarea'],
  })
  const pieces: string[] = []
  let [depth, breaks, href, isPre] = [0, 0, '', false]
  function write(text: string): void {
    if (!text.trim() && breaks > 0) return
    if (breaks > 0) pieces.push('\n'.repeat(Math.min(breaks, 2)), '> '.repeat(Math.min(depth, MAX_QUOTE_DEPTH)))
    pieces.push(
      (breaks > 0 && !isPre ? text.trimStart() : text).replace(/&(lt|gt|quot|amp);/g, (name) => ENTITIES[name]!),
    )
    breaks = 0
  }
  for (const [whole, slash, tag, link = ''] of clean.matchAll(/<(\/?)(\w+)(?: href="([^"]*)")?[^>]*>|[^<]+/g)) {
    if (!tag) write(isPre ? whole : whole.replace(/\s+/g, ' '))
    else if (tag === 'a' && !slash) href = link
    else if (tag === 'a') write(href && !pieces.at(-1)?.includes(href) ? ` (${href})` : '')
    else if (tag === 'td') write(' ')
    else breaks = tag === 'br' ? breaks + 1 : Math.max(breaks, BLOCKS.includes(tag) ? 2 : 1)
    if (tag === 'blockquote') depth += slash ? -1 : 1
    if (tag === 'pre') isPre = !slash
  }
  return pieces.join('').trim()
}

/** Drops the history below a reply. Quotations with answers between them stay, as does a mail that is all history. */
export function withoutHistory(text: string): string {
  const lines = text.split('\n').map((line) => line.trimEnd())
  const isRule = (line: string): boolean => /^(-{2,} ?Original Message ?-{2,}|_{20,})$/i.test(line)
  const forwarded = lines.findIndex(
    (line, at) => isRule(line) || (line.startsWith('From: ') && /^(Sent|Date): /.test(lines[at + 1] ?? '')),
  )
  if (forwarded >= 0) lines.length = forwarded
  const end = lines.findLastIndex((line) => line !== '' && !line.startsWith('>')) + 1
  const hadQuote = lines.splice(end).some(Boolean)
  // The line that says who wrote it and when, which may be folded.
  const [before = '', last = ''] = [lines.at(-2), lines.at(-1)]
  const isFolded = /^(On|Am|Le|El) .*\d/.test(before)
  if (hadQuote && last.endsWith(':') && (isFolded || /\d|@/.test(last))) lines.splice(isFolded ? -2 : -1)
  return lines.join('\n').trim() || text
}

/** An auto-reply, a bounce or a mail of our own. Answering any of these could start a loop. */
function isAutomatic({ headers, from }: Email): boolean {
  const signs: Record<string, RegExp> = {
    'auto-submitted': /^(?!no\b)/i,
    precedence: /^(bulk|junk|auto_reply)/i,
    'return-path': /^<\s*>$/,
    'content-type': /^multipart\/report/i,
    'x-autoreply': /^/,
    'x-autorespond': /^/,
    'x-failed-recipients': /^/,
    [OWN_HEADER]: /^/,
  }
  return (
    /^(mailer-daemon|postmaster)(@|$)/i.test(from?.address ?? '') ||
    headers.some(({ key, value }) => Object.hasOwn(signs, key) && signs[key]!.test(value.trim()))
  )
}

function firstLines(source: Buffer): Buffer {
  let end = -1
  for (let count = 0; count < MAX_LINES; count++) if ((end = source.indexOf(10, end + 1)) < 0) return source
  return source.subarray(0, end)
}

/** Undefined for a mail that no person sent. It throws on one that cannot be read, or answered. */
export async function readMail(source: Buffer): Promise<Mail | undefined> {
  const parsed = await PostalMime.parse(firstLines(source), {
    maxNestingDepth: 20,
    maxPartCount: 500,
    maxHeadersSize: 2 ** 19,
  })
  if (isAutomatic(parsed)) return undefined
  const { from, subject = '', text, html = '', messageId, inReplyTo = '', references = '', attachments } = parsed
  // Reply-To is passed over: the reply goes to whoever the thread belongs to.
  const email = Address.parse(from?.address)
  const mailId = messageId?.match(MESSAGE_ID)?.[0]
  return {
    key: `${email} ${mailId ?? Bun.hash(source)}`,
    email,
    name: from!.name,
    subject,
    text: clip((text?.trim() || htmlToText(html)).replaceAll('\r\n', '\n'), MAX_MESSAGE_CHARS),
    mailId,
    parents: (`${references} ${inReplyTo}`.match(MESSAGE_ID) ?? []).slice(-MAX_PARENTS),
    attachments: attachments.slice(0, MAX_ATTACHMENTS).map(({ filename, mimeType }) => filename ?? mimeType),
  }
}
