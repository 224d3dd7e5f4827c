import type { Server } from 'node:http'
import type { Channel } from '@theia/core/lib/common/message-rpc/channel'
import type { FrontendConnectionService } from '@theia/core/lib/node/messaging/frontend-connection-service'
import { WebSocketServer } from '@theia/core/shared/ws'
import { channelOver } from '../channel.ts'
import { noteActivity } from './activity.ts'

/** Proxies cut a connection that is silent for a minute. */
const PING_MS = 25_000

/** Plain WebSockets in place of socket.io, whose handshake and heartbeat the gateway has no use for. */
export class Connections implements FrontendConnectionService {
  #accept?: (params: Record<string, string>, channel: Channel) => void

  registerConnectionHandler(_path: string, accept: (params: Record<string, string>, channel: Channel) => void): void {
    this.#accept = accept
  }

  onStart(server: Server): void {
    new WebSocketServer({ server }).on('connection', (socket) => {
      const pings = setInterval(() => socket.ping(), PING_MS)
      socket.on('message', noteActivity).on('error', console.error)
      socket.on('close', () => clearInterval(pings))
      this.#accept!({}, channelOver(socket as unknown as WebSocket))
    })
  }
}
