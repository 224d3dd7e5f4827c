import { type Entry, stateOf } from './roll.ts'

/**
 * The seats that this process should hold, of those that it has or could claim. It counts another node's silence only
 * as far as it has itself been heard without a break, `steadyMs`: while the database was away, nobody could renew.
 */
export function wantedSeats(entries: Entry[], process: string, steadyMs: number): Entry[] {
  const isUp = (entry: Entry): boolean => stateOf({ ...entry, silentMs: Math.min(entry.silentMs, steadyMs) }) === 'up'
  const nodeOf = (id: string | null): Entry | undefined => entries.find((entry) => entry.process === id)
  const me = nodeOf(process)
  if (me?.status !== 'up') return []
  const load = (node: Entry): number => entries.filter(({ holder }) => holder === node.process).length
  const isLeastLoaded = entries.filter((entry) => stateOf(entry) === 'up').every((other) => load(me) <= load(other))
  const isFree = ({ holder, unheldMs }: Entry): boolean =>
    holder === null || Math.min(unheldMs, steadyMs) > (nodeOf(holder) ?? me).takeover_ms
  return entries.filter((seat) => {
    if (seat.holder === process) return seat === me || stateOf(seat) !== 'up'
    return isFree(seat) && (seat === me || (isLeastLoaded && !isUp(seat)))
  })
}
