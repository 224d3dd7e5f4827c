import ipaddr from 'ipaddr.js'
import { TooMany } from '../../contracts/errors.ts'

const MINUTE_MS = 60_000

/** What counts as one caller: whoever has an IPv6 address has the whole /64. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return 'unknown'
  const parsed = ipaddr.process(address)
  return parsed instanceof ipaddr.IPv6 ? `${parsed.parts.slice(0, 4).join(':')}/64` : `${parsed}`
}

/** Calls a minute, in this node's memory. */
export class Pace {
  readonly #counts = new Map<string, number>()
  #endsAt = 0

  constructor(private readonly most: number) {}

  count(key: string, at = Date.now()): void {
    if (at >= this.#endsAt) {
      this.#counts.clear()
      this.#endsAt = at + MINUTE_MS
    }
    const count = (this.#counts.get(key) ?? 0) + 1
    if (count > this.most) throw new TooMany('calls', this.#endsAt - at)
    this.#counts.set(key, count)
  }
}
