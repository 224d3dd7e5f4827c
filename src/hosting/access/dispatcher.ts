import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { followEvents, lastSeq } from '../../store/follow.ts'
import type { Hosting } from '../hosting.ts'
import { address, type Addressed } from './audience.ts'
import { withoutHostPaths } from './host-paths.ts'

const PAGE_EVENTS = 500
const RETRY_MS = 1000
/** A reader that is further behind than this is kept nothing, and reads the store at its own pace. */
export const MAX_WAITING = 200

interface Reader {
  waiting: Addressed[]
  isBehind: boolean
  wake(): void
}

/** Follows the store once for all the users' sockets, and hands each event to those who may hear it. */
export class Dispatcher {
  readonly #closer = new AbortController()
  readonly #readers = new Map<string, Set<Reader>>()
  #pumping: { stopper: AbortController; ended: Promise<void> } | undefined
  /** Every event up to this one has been handed out. */
  #seq = 0

  constructor(private readonly hosting: Hosting) {}

  /** The user's events after `seq`, stored or yet to come, each as JSON. */
  async *follow(userId: string, seq: number, signal: AbortSignal): AsyncGenerator<string> {
    const reader: Reader = { waiting: [], isBehind: true, wake() {} }
    using _listening = await this.#add(userId, reader)
    signal.addEventListener('abort', () => reader.wake())
    while (!signal.aborted) {
      if (reader.isBehind) {
        reader.isBehind = false
        for (const handedOut = this.#seq; seq < handedOut && !signal.aborted; await setImmediate()) {
          const page = await this.#read(seq)
          for (const each of page) if (each.users === 'all' || each.users.has(userId)) yield this.#textOf(each)
          seq = page.at(-1)?.stored.seq ?? handedOut
        }
        continue
      }
      const next = reader.waiting.shift()
      if (!next) await new Promise<void>((resolve) => (reader.wake = resolve))
      else if (next.stored.seq > seq) {
        seq = next.stored.seq
        yield this.#textOf(next)
      }
    }
  }

  async close(): Promise<void> {
    this.#closer.abort()
    await this.#pumping?.ended
  }

  async #read(seq: number): Promise<Addressed[]> {
    const { store } = this.hosting
    return address(store.db, store.feed.after(seq) ?? (await store.eventsAfter(seq, PAGE_EVENTS)))
  }

  #textOf({ stored, isOfBuild }: Addressed): string {
    return JSON.stringify(isOfBuild ? withoutHostPaths(this.hosting.settings, stored) : stored)
  }

  /** The store is followed only while someone listens. */
  async #add(userId: string, reader: Reader): Promise<Disposable> {
    const last = await lastSeq(this.hosting.store)
    if (this.#readers.size === 0) {
      const stopper = new AbortController()
      this.#seq = Math.max(this.#seq, last)
      this.#pumping = { stopper, ended: this.#pump(AbortSignal.any([stopper.signal, this.#closer.signal])) }
    }
    const own = this.#readers.get(userId) ?? new Set()
    this.#readers.set(userId, own.add(reader))
    return {
      [Symbol.dispose]: () => {
        if (own.delete(reader) && own.size === 0) this.#readers.delete(userId)
        if (this.#readers.size === 0) this.#pumping!.stopper.abort()
      },
    }
  }

  async #pump(signal: AbortSignal): Promise<void> {
    while (!signal.aborted)
      try {
        // The follower only says that there is news, which is then read a page at a time.
        for await (const { seq } of followEvents(this.hosting.store, this.#seq, signal))
          if (seq > this.#seq) for (const each of await this.#read(this.#seq)) this.#handOut(each)
      } catch (error) {
        console.error(error)
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {})
      }
  }

  #handOut(each: Addressed): void {
    if (each.stored.seq <= this.#seq) return
    this.#seq = each.stored.seq
    for (const userId of each.users === 'all' ? this.#readers.keys() : each.users)
      for (const reader of this.#readers.get(userId) ?? []) {
        if (reader.waiting.length >= MAX_WAITING) Object.assign(reader, { waiting: [], isBehind: true })
        if (!reader.isBehind) reader.waiting.push(each)
        reader.wake()
      }
  }
}

export const openDispatcher = async (hosting: Hosting): Promise<Dispatcher> => new Dispatcher(hosting)
