import type { StoredEvent } from '../contracts/events.ts'
import type { Store } from './store.ts'

export { lastSeq } from './feed.ts'

/** Every event after `seq`, stored or yet to come, at the reader's own pace. Only one who lags reads the database. */
export async function* followEvents(store: Store, seq: number, signal: AbortSignal): AsyncGenerator<StoredEvent> {
  let news = Promise.withResolvers<void>()
  const wake = (): void => news.resolve()
  using _listening = await store.feed.listen(wake)
  signal.addEventListener('abort', wake)
  try {
    while (!signal.aborted) {
      news = Promise.withResolvers()
      const events = store.feed.after(seq) ?? (await store.eventsAfter(seq))
      yield* events
      if (events.length === 0) await news.promise
      seq = events.at(-1)?.seq ?? seq
    }
  } finally {
    signal.removeEventListener('abort', wake)
  }
}
