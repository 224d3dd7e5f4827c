// The public pages. They load nothing and run no script, and say nothing of the project but the name that the user chose.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MAX_LINE_CHARS, MAX_MESSAGE_CHARS } from '../../contracts/crew/support.ts'

/** The honeypot: a field that people do not see, and that no browser fills in for them. */
export const TRAP = 'topic_link'

const STYLE = readFileSync(join(import.meta.dir, 'form.css'), 'utf8').replace(/\s+/g, ' ')
const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${Bun.CryptoHasher.hash('sha256', STYLE, 'base64')}'`,
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ')
const LINE = `maxlength="${MAX_LINE_CHARS}" dir="auto"`
const FIELDS = [
  {
    id: 'email',
    label: 'Your email',
    isHalf: true,
    more: 'type="email" autocomplete="email" maxlength="254" required',
  },
  { id: 'name', label: 'Your name <span>(optional)</span>', isHalf: true, more: `autocomplete="name" ${LINE}` },
  { id: 'subject', label: 'Subject <span>(optional)</span>', more: LINE },
  { id: 'message', label: 'Message', more: `rows="8" maxlength="${MAX_MESSAGE_CHARS}" dir="auto" required` },
]

interface Filled {
  values?: Record<string, string>
  /** By field. */
  faults?: Record<string, string>
  problem?: string
}

interface Init {
  status?: number
  headers?: Record<string, string>
}

const escape = Bun.escapeHTML

function page(name: string, heading: string, body: string, { status, headers }: Init = {}): Response {
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${escape([heading, name].filter(Boolean).join(' · '))}</title>
<style>${STYLE}</style>
</head>
<body><main>${name && `<p class="name" dir="auto">${escape(name)}</p>`}<h1>${escape(heading)}</h1>${body}</main></body>
</html>`
  return new Response(html, {
    status,
    headers: { ...headers, 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY },
  })
}

export const noticePage = (name: string, heading: string, text: string, init?: Init): Response =>
  page(name, heading, `<p>${escape(text)}</p>`, init)

/** A form that comes back keeps what was typed. */
export function formPage(name: string, { values = {}, faults = {}, problem }: Filled, init?: Init): Response {
  const fields = FIELDS.map(({ id, label, isHalf, more }) => {
    const [value, fault] = [escape(values[id] ?? ''), faults[id]]
    const own = `id="${id}" name="${id}" ${more}${fault ? ` aria-invalid="true" aria-describedby="${id}-fault"` : ''}`
    const control = id === 'message' ? `<textarea ${own}>${value}</textarea>` : `<input ${own} value="${value}">`
    const note = fault ? `<p class="fault" id="${id}-fault">${escape(fault)}</p>` : ''
    return `<div${isHalf ? ' class="half"' : ''}><label for="${id}">${label}</label>${control}${note}</div>`
  })
  const form = `<p>Write to us here, and we will answer by email.</p>
<form method="post" accept-charset="utf-8">
${problem ? `<p role="alert">${escape(problem)}</p>` : ''}
${fields.join('\n')}
<div class="aside" aria-hidden="true"><label>Leave this empty <input name="${TRAP}" tabindex="-1" autocomplete="off"></label></div>
<input type="hidden" name="mark" value="${crypto.randomUUID()}">
<button>Send message</button>
</form>`
  return page(name, 'How can we help?', form, init)
}
