// Serves what a sandbox serves, so that it cannot run on the app's origin: under a host of its own, or with no origin.
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import { pipeline } from 'node:stream'
import type { FastifyReply } from 'fastify'
import { Unreachable } from '../../crew/jobs.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import { codeInHost } from '../../hosting/workspaces/previews/address.ts'
import { pageBelow, pathBelow, styleBelow } from '../../hosting/workspaces/previews/below-path.ts'
import { openGrants } from '../../hosting/workspaces/previews/grants.ts'
import { ask } from './line.ts'
import type { Call } from './routes.ts'

const MAX_PAGE_MB = 8
const ALWAYS = { 'referrer-policy': 'no-referrer', 'x-robots-tag': 'noindex', 'cache-control': 'private, no-cache' }
/** A page with no origin is a stranger even to its own modules. */
const NO_ORIGIN = {
  'content-security-policy': 'sandbox allow-scripts allow-forms allow-modals',
  'access-control-allow-origin': 'null',
  'access-control-allow-credentials': 'true',
  'x-content-type-options': 'nosniff',
}
/** Of a request: the hop's own, and what proxies and nodes add. */
const NOT_SENT =
  /^(connection|keep-alive|upgrade|te|expect|referer|forwarded|via|(x-forwarded|x-real|proxy|cf|x-vibebox|vibebox)-.*)$/
/** Any other could act on the whole origin, or steer a proxy in front. */
const ANSWERED =
  /^(content-(type|length|encoding|range|disposition|language)|accept-ranges|etag|last-modified|location|vary|allow)$/
const ANSWERED_ON_OWN_HOST = /^(set-cookie|access-control-.*|cross-origin-.*|x-(?!accel|sendfile|frame).*)$/

const only = (headers: IncomingHttpHeaders, wanted: (name: string) => boolean): OutgoingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => wanted(name)))

async function textOf(answer: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of answer) {
    if ((bytes += chunk.length) > MAX_PAGE_MB * 2 ** 20) throw new Unreachable(`The page is over ${MAX_PAGE_MB} MB.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

export async function servePreview(hosting: Hosting, request: Call, reply: FastifyReply): Promise<unknown> {
  const { code } = request.params
  const isOwnHost = codeInHost(hosting.settings, request.headers.host) === code
  const base = isOwnHost ? '/' : `/preview/${code}/`
  const own = { ...ALWAYS, ...(!isOwnHost && NO_ORIGIN) }
  const say = (status: number, text: string): FastifyReply =>
    reply
      .code(status)
      .headers({ ...own, 'content-security-policy': 'sandbox' })
      .type('text/plain')
      .send(text)

  const grant = await (await hosting.use(openGrants)).find(code)
  const { 'sec-fetch-site': site, 'sec-fetch-mode': mode, 'access-control-request-method': method } = request.headers
  // The app's policy lets it load any script of its own origin, and none of these may count as that.
  const isForApp = !isOwnHost && site === 'same-origin' && mode !== 'navigate'
  if (!grant || isForApp) return say(404, 'This preview has ended. Open it again from VibeBox.')
  if (method && !isOwnHost) {
    const names = request.headers['access-control-request-headers'] ?? ''
    return (
      reply.headers({ 'access-control-allow-methods': method, 'access-control-allow-headers': names }), say(200, '')
    )
  }
  const line = await grant.reach().catch(() => undefined)
  if (!line) return say(503, 'The server is not running. Start it again from VibeBox.')
  grant.lines.add(line.once('close', () => grant.lines.delete(line)))
  if (mode === 'navigate') grant.onVisit?.()

  // Dev servers refuse a host or an origin that is not their own.
  const host = `localhost:${grant.port}`
  const headers = only(request.headers, (name) => !NOT_SENT.test(name) && (isOwnHost || name !== 'cookie'))
  Object.assign(
    headers,
    { host },
    headers.origin && { origin: `http://${host}` },
    !isOwnHost && { 'accept-encoding': 'identity' },
  )
  const path = request.url.replace(/^\/preview\/[^/]+/, '')
  const answer = await ask(line, reply, { path, headers }).catch(() => null)
  if (answer === undefined) return undefined
  if (!answer || request.ws) return say(502, 'The server did not answer.')

  const given = only(answer.headers, (name) => ANSWERED.test(name) || (isOwnHost && ANSWERED_ON_OWN_HOST.test(name)))
  const { location, 'content-type': type = '', 'content-encoding': encoding } = answer.headers
  if (location) given.location = pathBelow(base, location.replace(/^https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?\//, '/'))
  const rewrite = type.startsWith('text/html') ? pageBelow : type.startsWith('text/css') ? styleBelow : undefined
  const text =
    rewrite && !isOwnHost && !encoding && answer.statusCode !== 206 ? rewrite(base, await textOf(answer)) : undefined
  if (text !== undefined)
    Object.assign(given, {
      'content-length': Buffer.byteLength(text),
      'content-type': `${type.split(';')[0]}; charset=utf-8`,
    })
  const status = answer.statusCode! >= 200 && answer.statusCode! < 600 ? answer.statusCode! : 502
  reply.hijack().raw.writeHead(status, { ...given, ...own })
  return text === undefined ? void pipeline(answer, reply.raw, () => {}) : void reply.raw.end(text)
}
