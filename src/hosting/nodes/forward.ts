// Carries a request to another node, and its answer back, without holding either in memory.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { connect } from 'node:net'
import { Readable } from 'node:stream'
import { connect as connectSecurely } from 'node:tls'
import { errorCode, Unavailable, Unreachable } from '../../contracts/errors.ts'

/** Those of one connection, and the caller's token, for which the signature stands. */
const DROPPED = /^(connection|keep-alive|transfer-encoding|expect|te|trailer|proxy-.*|authorization|cookie|host)$/

interface Target {
  name: string
  url: string
  headers: Record<string, string>
}

function headersOf(given: IncomingHttpHeaders, { headers }: Target): [string, string][] {
  const kept = Object.entries(given).filter(([name]) => !DROPPED.test(name) && !(name in headers))
  return [...kept, ...Object.entries(headers)].map(([name, value]) => [name, `${value}`])
}

export const notAnswering = (name: string): Unavailable =>
  new Unavailable(`Node ${name}, which has to answer this, is away. Try again in a moment.`)

/** `body` takes the place of one that has been read already. */
export async function forward(
  request: IncomingMessage,
  target: Target,
  signal: AbortSignal,
  body?: string,
): Promise<Response> {
  const { method, url, headers: given } = request
  const headers = new Headers(headersOf(given, target))
  if (body !== undefined) headers.delete('content-length')
  const hasBody = method !== 'GET' && (given['transfer-encoding'] || Number(given['content-length']) > 0)
  const answer = await fetch(target.url + url, {
    method,
    headers,
    signal,
    body: body ?? (hasBody ? (Readable.toWeb(request) as unknown as ReadableStream) : undefined),
    redirect: 'manual',
    decompress: false,
    proxy: false,
    timeout: false,
    // A kept connection that the other side has just closed would leave it open whether the request arrived.
    keepalive: method === 'GET',
  }).catch((error) => {
    if (method === 'GET' || /refused|FailedToOpenSocket/i.test(errorCode(error) ?? '')) throw notAnswering(target.name)
    throw new Unreachable(`Node ${target.name} fell silent. See whether this was done before you try again.`)
  })
  const passed = [...answer.headers].filter(([name]) => !DROPPED.test(name))
  return new Response(answer.body, { status: answer.status, headers: passed })
}

/** Resolves once the other node has been reached. From then on the bytes of both sides pass as they are. */
export async function tunnel({ url, headers, socket: near }: IncomingMessage, target: Target): Promise<void> {
  const { protocol, hostname, port, host: own } = new URL(target.url)
  const [host, isSecure] = [hostname.replace(/^\[|\]$/g, ''), protocol === 'https:']
  const far = await new Promise<ReturnType<typeof connect>>((resolve, reject) => {
    const address = { host, port: Number(port) || (isSecure ? 443 : 80) }
    const socket = isSecure ? connectSecurely(address, () => resolve(socket)) : connect(address, () => resolve(socket))
    socket.on('error', () => reject(notAnswering(target.name)))
  })
  const lines = [...headersOf(headers, target), ['host', own], ['connection', 'upgrade']].map((pair) => pair.join(': '))
  far.setNoDelay().setKeepAlive(true, 5000)
  far.write([`GET ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n'), 'latin1')
  near.on('error', () => {}).once('close', () => far.destroy())
  far.once('close', () => near.end())
  if (near.destroyed) far.destroy()
  else near.pipe(far).pipe(near)
}
