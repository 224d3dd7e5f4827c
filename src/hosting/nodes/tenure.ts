import { fired, type Seat } from '../../store/cluster.ts'

/** One stretch for which this node holds a seat. */
export class Tenure implements Seat {
  readonly #leaver = new AbortController()
  readonly #cutter = new AbortController()
  readonly #requests = new Set<Promise<unknown>>()
  readonly leaving = this.#leaver.signal
  readonly cutOff = this.#cutter.signal
  /** Once none of the seat's work runs here any more. */
  readonly ended: Promise<unknown>

  constructor(
    readonly name: string,
    works: ((seat: Seat) => Promise<void>)[],
  ) {
    const answered = fired(this.leaving).then(() => Promise.race([Promise.all(this.#requests), fired(this.cutOff)]))
    this.ended = Promise.all([answered, ...works.map((work) => work(this).catch(console.error))])
  }

  /** A request that relies on this node's locks. */
  attend(answered: Promise<unknown>): void {
    this.#requests.add(answered)
    void answered.then(() => this.#requests.delete(answered))
  }

  leave(graceMs: number): void {
    if (graceMs === 0) this.#cutter.abort()
    else if (!this.leaving.aborted) setTimeout(() => this.#cutter.abort(), graceMs).unref()
    this.#leaver.abort()
  }
}
