import { EVENTS_PATH, EVENTS_PROTOCOL, TOKEN_PROTOCOL } from '../../../src/contracts/api-socket.ts'
import { signal } from '../ui/signal.ts'
import { refresh } from './hooks.ts'
import { type Stale, staleAfterEvent } from './stale.ts'

const GATHER_MS = 150
/** The wait grows by this with each failure. */
const [RECONNECT_MS, LONGEST_RECONNECT_MS] = [500, 5000]
/** A device that slept this long may hold a socket that is dead and does not know it. */
const SLEEP_MS = 5000

/** What the names of unsent messages start with, in local storage. */
export const OUTBOX = 'vibebox.outbox.'

export const isOffline = signal(false)

function sendWaiting(): void {
  if (Object.keys(localStorage).some((name) => name.startsWith(OUTBOX)))
    import('../crew/chat/outbox.ts').then(({ flush }) => flush()).catch(() => {})
}

/** Keeps what is on the screen up to date. Returns the function that stops it. */
export function listen(token: string): () => void {
  let socket: WebSocket | undefined
  let [isGathering, failures, retry, hiddenAt] = [false, 0, 0, Infinity]
  const stale = new Set<Stale>()
  const stopped = new AbortController()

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

  function hangUp(): void {
    clearTimeout(retry)
    if (socket) socket.onclose = null
    socket?.close()
  }

  function connect(): void {
    hangUp()
    socket = new WebSocket(location.origin.replace('http', 'ws') + EVENTS_PATH, [
      EVENTS_PROTOCOL,
      TOKEN_PROTOCOL + token,
    ])
    // Reading everything again makes up for the events that were missed, however many.
    socket.onopen = () => ((failures = 0), isOffline.set(false), sendWaiting(), refresh())
    socket.onmessage = ({ data }) => {
      for (const one of staleAfterEvent(JSON.parse(data))) stale.add(one)
      void gather()
    }
    socket.onclose = () => {
      isOffline.set(true)
      retry = setTimeout(connect, Math.min(RECONNECT_MS * ++failures, LONGEST_RECONNECT_MS))
    }
  }

  function wake(): void {
    if (document.hidden) hiddenAt = Date.now()
    else if (isOffline.get() || Date.now() - hiddenAt > SLEEP_MS) connect()
  }

  connect()
  document.addEventListener('visibilitychange', wake, stopped)
  for (const change of ['online', 'offline']) addEventListener(change, connect, stopped)
  return () => (stopped.abort(), hangUp())
}
