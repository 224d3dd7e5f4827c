// HTTP over a line into a sandbox. Nothing that comes back can be trusted.
import { type IncomingMessage, type OutgoingHttpHeaders, request as httpRequest } from 'node:http'
import type { Socket } from 'node:net'
import type { FastifyReply } from 'fastify'
import { Unreachable } from '../../contracts/errors.ts'
import { relay } from '../../system/network/relay.ts'

const HANDSHAKE = ['sec-websocket-accept', 'sec-websocket-protocol', 'sec-websocket-extensions']

/** Passes the request on with these headers. An agreed WebSocket is joined to the caller's, and gives no answer. */
export function ask(
  line: Socket,
  reply: FastifyReply,
  sent: { path: string; headers: OutgoingHttpHeaders },
  agreed: Record<string, string> = {},
): Promise<IncomingMessage | undefined> {
  const { raw, ws: isSocket } = reply.request
  const near = raw.socket
  const { promise, resolve, reject } = Promise.withResolvers<IncomingMessage | undefined>()
  const fail = (): void => reject(new Unreachable('The server did not answer.'))
  const connection = isSocket ? { connection: 'upgrade', upgrade: 'websocket' } : { connection: 'close' }
  const headers = { ...sent.headers, ...connection }
  const asking = httpRequest({ method: raw.method, path: sent.path, headers, createConnection: () => line })
  asking.on('response', resolve).on('error', fail).on('close', fail)
  ;(isSocket ? near : reply.raw).once('close', () => line.destroy())
  if (near.destroyed) line.destroy()
  if (!isSocket) return (raw.pipe(asking), promise)
  asking.end()
  asking.on('upgrade', (answer, far, head) => {
    const given = HANDSHAKE.flatMap((name) => {
      const value = agreed[name] ?? answer.headers[name]
      return value ? `${name}: ${value}\r\n` : []
    })
    reply.hijack()
    near.on('error', () => {})
    near.write(`HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: websocket\r\n${given.join('')}\r\n`)
    near.write(head)
    void relay(near, Promise.resolve(far))
    resolve(undefined)
  })
  return promise
}
