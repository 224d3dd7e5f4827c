import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type ListenOptions, type Socket } from 'node:net'

export const LOOPBACK = '127.0.0.1'
/** What runs in a sandbox must not use up the daemon's descriptors. */
const MAX_CONNECTIONS = 1000

export interface Address {
  host: string
  port: number
}

export interface Door {
  port: number
  connections: ReadonlySet<Socket>
  close(): void
}

/** Listens until it is closed, which ends its connections too. */
export async function openDoor(where: ListenOptions, admit: (socket: Socket) => unknown): Promise<Door> {
  const connections = new Set<Socket>()
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    connections.add(socket)
    socket.on('error', () => {}).once('close', () => connections.delete(socket))
    admit(socket)
  })
  server.maxConnections = MAX_CONNECTIONS
  await once(server.listen(where), 'listening')
  return {
    port: (server.address() as AddressInfo).port,
    connections,
    close() {
      server.close()
      for (const socket of connections) socket.destroy()
    },
  }
}

export async function dial(where: Address | { path: string }): Promise<Socket> {
  const socket = connect({ ...where, allowHalfOpen: true, noDelay: true }).on('error', () => {})
  await once(socket, 'connect')
  return socket
}

/** A server on `localhost` may listen on either of its addresses. */
export const dialLoopback = (port: number): Promise<Socket> =>
  dial({ host: LOOPBACK, port }).catch(() => dial({ host: '::1', port }))

/** Passes bytes both ways, no faster than they are read, until either side is done. */
export async function relay(near: Socket, opening: Promise<Socket>): Promise<void> {
  const far = await opening.catch(() => undefined)
  if (!far || near.destroyed || far.destroyed) return [near, far].forEach((socket) => socket?.destroy())
  near.once('close', () => far.destroySoon()).pipe(far)
  far.once('close', () => near.destroySoon()).pipe(near)
}
