// Serves what a sandbox serves, so that it cannot run on the app's origin: under a host of its own, or with no origin.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream'
import type { FastifyReply } from 'fastify'
import { Unreachable } from '../../contracts/errors.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import { codeInHost } from '../../hosting/workspaces/previews/address.ts'
import { pageBelow, styleBelow } from '../../hosting/workspaces/previews/below-path.ts'
import { openGrants } from '../../hosting/workspaces/previews/grants.ts'
import { SIGNATURE } from '../guard.ts'
import { ask } from './line.ts'
import { type Arrival, headersToBrowser, headersToServer, ownHeaders } from './preview-headers.ts'
import type { Call } from './routes.ts'

const ARRIVAL = 'vibebox-preview'
const MAX_PAGE_MB = 8

/** Runs on each node that the request comes by. */
export function receive({ settings, store }: Hosting, { headers }: Call, reply: FastifyReply): void {
  // The app's own would be laid over what another node answers.
  for (const name of Object.keys(reply.getHeaders())) reply.removeHeader(name)
  // The guard has checked that signature.
  if (store.cluster && SIGNATURE in headers) return
  const { host, authorization, cookie } = headers
  headers[ARRIVAL] = JSON.stringify({ hostsCode: codeInHost(settings, host), authorization, cookie } satisfies Arrival)
}

async function textOf(answer: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of answer) {
    if ((bytes += chunk.length) > MAX_PAGE_MB * 2 ** 20) throw new Unreachable(`The page is over ${MAX_PAGE_MB} MB.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

async function passBack(answer: IncomingMessage, base: string, take: () => ServerResponse): Promise<void> {
  const { 'content-type': type = '', 'content-encoding': encoding } = answer.headers
  const status = answer.statusCode! >= 200 && answer.statusCode! < 600 ? answer.statusCode! : 502
  const headers = headersToBrowser(answer.headers, base)
  const rewrite = type.startsWith('text/html') ? pageBelow : type.startsWith('text/css') ? styleBelow : undefined
  if (!rewrite || base === '/' || encoding || [204, 206, 304].includes(status))
    return void pipeline(answer, take().writeHead(status, headers), () => {})
  const text = rewrite(base, await textOf(answer))
  const changed = { 'content-length': Buffer.byteLength(text), 'content-type': `${type.split(';')[0]}; charset=utf-8` }
  take()
    .writeHead(status, { ...headers, ...changed })
    .end(text)
}

export async function servePreview(hosting: Hosting, request: Call, reply: FastifyReply): Promise<unknown> {
  const { code } = request.params
  const arrival: Arrival = JSON.parse(request.headers[ARRIVAL] as string)
  const base = arrival.hostsCode === code ? '/' : `/preview/${code}/`
  const say = (status: number, text: string): FastifyReply =>
    reply.code(status).headers(ownHeaders(base)).type('text/plain').send(text)

  const grant = await (await hosting.use(openGrants)).find(code)
  const { 'sec-fetch-site': site, 'sec-fetch-mode': mode, 'access-control-request-method': method } = request.headers
  // The app's policy lets it load any script of its own origin, and none of these may count as that.
  const isForApp = base !== '/' && site === 'same-origin' && mode !== 'navigate'
  if (!grant || isForApp) return say(404, 'This preview has ended. Open it again from VibeBox.')
  if (method && base !== '/') {
    const names = request.headers['access-control-request-headers'] ?? ''
    reply.headers({ 'access-control-allow-methods': method, 'access-control-allow-headers': names })
    return say(200, '')
  }
  const line = await grant.reach().catch(() => undefined)
  if (!line) return say(503, 'The server is not running. Start it again from VibeBox.')
  grant.lines.add(line.once('close', () => grant.lines.delete(line)))
  if (mode === 'navigate') grant.onVisit?.()

  const path = request.url.replace(/^\/preview\/[^/]+/, '')
  const headers = headersToServer(request.headers, arrival, base, grant.port)
  const answer = await ask(line, reply, { path, headers }).catch(() => null)
  if (answer === undefined) return undefined
  if (!answer || request.ws) return say(502, 'The server did not answer.')
  return passBack(answer, base, () => reply.hijack().raw)
}
