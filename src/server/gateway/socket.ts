import type { FastifyReply } from 'fastify'
import { EVENTS_PROTOCOL } from '../../contracts/api-socket.ts'
import { refusal, Unreachable, VibeError } from '../../contracts/errors.ts'
import { BACKEND_SOCKET } from '../../contracts/hosting/ide-frame.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import { workspaceOf } from '../../hosting/workspaces/folder.ts'
import { openIdes } from '../../hosting/workspaces/ides.ts'
import { ask } from './line.ts'
import type { Call } from './routes.ts'

/** Joins a page to its user's backend. Of the request's headers, which hold the token, only the handshake's go on. */
export async function serveSocket(hosting: Hosting, request: Call, reply: FastifyReply): Promise<void> {
  if (!request.ws) throw new VibeError('usage', 'This address takes only a WebSocket.')
  const { id } = await workspaceOf(hosting.crew, request.params.id, request.caller.userId)
  const backend = await (await hosting.use(openIdes)).backendOf(id)
  const line = await backend?.reach({ path: BACKEND_SOCKET }).catch(() => undefined)
  if (!line) throw refusal('The workspace is asleep.')
  const { 'sec-websocket-key': key = '', 'sec-websocket-protocol': offered } = request.headers
  const headers = { host: 'localhost', 'sec-websocket-key': key, 'sec-websocket-version': '13' }
  const agreed = { 'sec-websocket-protocol': offered ? EVENTS_PROTOCOL : '' }
  if (await ask(line, reply, { path: '/', headers }, agreed)) throw new Unreachable('The workspace did not answer.')
}
