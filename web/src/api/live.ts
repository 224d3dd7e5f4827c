import { EVENTS_PATH, EVENTS_PROTOCOL, TOKEN_PROTOCOL } from '../../../src/contracts/api-socket.ts'
import type { StoredEvent } from '../../../src/contracts/events.ts'
import { signal } from '../ui/signal.ts'
import { refresh } from './hooks.ts'
import { type Stale, staleAfterEvent } from './stale.ts'

const GATHER_MS = 150
const RECONNECT_MS = 1500

export const isOffline = signal(false)

/** Keeps what is on the screen up to date. Returns the function that stops it. */
export function listen(token: string): () => void {
  let socket: WebSocket
  let seq: number | undefined
  let [isGathering, isStopped] = [false, false]
  const stale = new Set<Stale>()

  // Events come in bursts. Reading once a burst, and never twice at a time, keeps up with any rate.
  async function gather(): Promise<void> {
    if (isGathering) return
    isGathering = true
    while (stale.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS))
      const gathered = [...stale]
      stale.clear()
      await refresh(gathered)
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
      for (const one of staleAfterEvent(stored)) stale.add(one)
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
