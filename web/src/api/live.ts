import { EVENTS_PATH, EVENTS_PROTOCOL, TOKEN_PROTOCOL } from '../../../src/contracts/api-socket.ts'
import type { RunEvent, StoredEvent } from '../../../src/contracts/events.ts'
import { signal } from '../ui/signal.ts'
import { queries, refresh } from './hooks.ts'

const GATHER_MS = 150
const RECONNECT_MS = 1500
const CHANGES_SHELF: RunEvent['type'][] = ['run.status', 'project.removed', 'project.restored']

export const isOffline = signal(false)

/** Keeps what is on the screen up to date. Returns the function that stops it. */
export function listen(token: string): () => void {
  let socket: WebSocket
  let seq: number | undefined
  let [isGathering, isStopped] = [false, false]
  const stale = new Set<string>()

  // Events come in bursts. Reading once a burst, and never twice at a time, keeps up with any rate.
  async function gather(): Promise<void> {
    if (isGathering) return
    isGathering = true
    while (stale.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS))
      const paths = [...stale]
      stale.clear()
      await queries.invalidateQueries({
        predicate: ({ queryKey }) => paths.some((path) => `${queryKey[0]}`.includes(path)),
      })
    }
    isGathering = false
  }

  function connect(): void {
    if (isStopped) return
    const address = `ws://${location.host}${EVENTS_PATH}${seq === undefined ? '' : `?after=${seq}`}`
    socket = new WebSocket(address, [EVENTS_PROTOCOL, TOKEN_PROTOCOL + token])
    socket.onopen = () => (isOffline.set(false), refresh())
    socket.onmessage = ({ data }) => {
      const stored: StoredEvent = JSON.parse(data)
      seq = stored.seq
      stale.add('/api/builds')
      if (CHANGES_SHELF.includes(stored.event.type)) stale.add('/api/apps')
      void gather()
    }
    socket.onclose = () => {
      if (isStopped) return
      isOffline.set(true)
      setTimeout(connect, RECONNECT_MS)
    }
  }

  connect()
  return () => {
    isStopped = true
    socket.close()
  }
}
