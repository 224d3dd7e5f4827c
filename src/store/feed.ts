import type { StoredEvent } from '../contracts/events.ts'
import { apart, report } from './patience.ts'
import type { Store } from './store.ts'

/** How soon another process's events are seen, where the database does not tell of them. */
const POLL_MS = 400
const KEPT = 256
const PAGE = 1000

type Reader = (events: StoredEvent[]) => void

export async function lastSeq({ db }: Store): Promise<number> {
  return (await db.selectFrom('counters').select('value').where('name', '=', 'events').executeTakeFirstOrThrow()).value
}

/** Every process's events, in order. It reads each of them once, however many listen. */
export class Feed {
  readonly #readers = new Set<Reader>()
  /** Undefined while nobody listens. */
  #seq: number | undefined
  /** All the events after `#floor`. */
  #recent: StoredEvent[] = []
  #floor = 0
  #isReading = false
  #isBehind = false
  #poll: Timer | undefined

  constructor(private readonly store: Store) {}

  async listen(reader: Reader): Promise<Disposable> {
    const seq = this.#seq ?? (await lastSeq(this.store))
    this.#readers.add(reader)
    if (this.#seq === undefined) {
      ;[this.#seq, this.#floor, this.#recent] = [seq, seq, []]
      if (!this.store.cluster) this.#poll = setInterval(() => this.catchUp(), POLL_MS)
      this.catchUp()
    }
    return {
      [Symbol.dispose]: () => {
        this.#readers.delete(reader)
        if (this.#readers.size > 0) return
        clearInterval(this.#poll)
        this.#seq = undefined
      },
    }
  }

  /** Undefined if that is too long ago. */
  after(seq: number): StoredEvent[] | undefined {
    return seq < this.#floor ? undefined : this.#recent.filter((event) => event.seq > seq)
  }

  /** This process's own, which need no reading unless another's came between. */
  add(events: StoredEvent[]): void {
    if (events.length === 0 || this.#seq === undefined) return
    if (events[0]!.seq <= this.#seq + 1) this.#deliver(events)
    else this.catchUp()
  }

  catchUp(to = Infinity): void {
    if (this.#seq === undefined || to <= this.#seq) return
    this.#isBehind = true
    if (!this.#isReading) apart(() => this.#read()).catch(report)
  }

  async #read(): Promise<void> {
    this.#isReading = true
    try {
      while (this.#isBehind && this.#seq !== undefined) {
        this.#isBehind = false
        const events = await this.store.eventsAfter(this.#seq, PAGE)
        if (events.length === PAGE) this.#isBehind = true
        this.#deliver(events)
      }
    } finally {
      this.#isReading = false
    }
  }

  #deliver(events: StoredEvent[]): void {
    const news = events.filter(({ seq }) => seq > (this.#seq ?? Infinity))
    if (news.length === 0) return
    this.#seq = news.at(-1)!.seq
    this.#recent.push(...news)
    this.#floor = this.#recent.splice(0, this.#recent.length - KEPT).at(-1)?.seq ?? this.#floor
    for (const reader of this.#readers) reader(news)
  }
}
