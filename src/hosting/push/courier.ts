import { now } from '../../store/store.ts'
import type { Hosting, Part } from '../hosting.ts'
import { deliver } from './deliver.ts'
import { gather } from './gather.ts'
import { isNewsworthy } from './news.ts'
import { hasDevices } from './start.ts'

const GATHER_MS = 200
/** While something is left to send, and otherwise for the events of a command, which this process does not hear. */
const [BUSY_MS, IDLE_MS] = [1000, 30_000]
const AT_ONCE = 32

export interface Courier extends Part {
  wake(): void
}

/** Every node runs one. It keeps nothing in memory that another would miss. */
export async function openCourier(hosting: Hosting): Promise<Courier> {
  const { store } = hosting
  const { db } = store
  const closing = new AbortController()
  const rounds = new Map<string, Promise<unknown>>()
  let [looking, isSubscribed, next] = [Promise.resolve(), true, Infinity]
  let timer: Timer | undefined

  function lookIn(ms: number): void {
    if (closing.signal.aborted || Date.now() + ms >= next) return
    next = Date.now() + ms
    clearTimeout(timer)
    timer = setTimeout(() => {
      looking = looking.then(look).catch((error) => (console.error(error), lookIn(IDLE_MS)))
    }, ms).unref()
  }

  async function look(): Promise<void> {
    next = Infinity
    isSubscribed = await hasDevices(db)
    if (!isSubscribed) return
    await gather(store, closing.signal)
    const waiting = db
      .selectFrom('push_devices')
      .selectAll()
      .where('id', 'in', db.selectFrom('push_notices').select('device_id'))
    const devices = await waiting.orderBy('not_before').limit(AT_ONCE).execute()
    // A slow service holds up only its own devices.
    for (const device of devices) {
      if (device.not_before > now() || rounds.has(device.id) || rounds.size >= AT_ONCE) continue
      const round = deliver(hosting, device, closing.signal).then(() => lookIn(GATHER_MS), console.error)
      rounds.set(
        device.id,
        round.finally(() => rounds.delete(device.id)),
      )
    }
    const untilFirst = devices[0] ? Date.parse(devices[0].not_before) - Date.now() || 0 : IDLE_MS
    lookIn(Math.min(Math.max(untilFirst, BUSY_MS), IDLE_MS))
  }

  const unsubscribe = store.subscribe((stored) => isSubscribed && isNewsworthy(stored) && lookIn(GATHER_MS))
  return {
    wake: () => lookIn(0),
    async close() {
      closing.abort()
      unsubscribe()
      clearTimeout(timer)
      await looking
      await Promise.all(rounds.values())
    },
  }
}
