// The `nodes` table. Every time in it is the database's, so the nodes' own clocks need not agree.
import type { NodeState } from '../../contracts/hosting/nodes.ts'
import { CHANNEL, type Notice } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import type { Line } from './line.ts'

export const TOPIC = 'nodes'
const NOW = 'extract(epoch from clock_timestamp())::float8 * 1000'

export type NodeRow = Tables['nodes']
export type Entry = NodeRow & { silentMs: number; unheldMs: number }
export type Self = Pick<NodeRow, 'name' | 'process' | 'identity' | 'url' | 'proof' | 'takeover_ms'>

export const ENTRIES = `select *, ${NOW} - seen_at as "silentMs", ${NOW} - held_at as "unheldMs" from nodes order by name`

export const stateOf = ({ status, silentMs, takeover_ms }: Entry): NodeState =>
  status !== 'stopped' && silentMs > takeover_ms ? 'away' : status

export const isLive = (entry: Entry): boolean => ['up', 'draining'].includes(stateOf(entry))

export class Roll {
  constructor(
    private readonly line: Line,
    private readonly me: Self,
  ) {}

  read(): Promise<Entry[]> {
    return this.line.query(ENTRIES)
  }

  /** Takes the place of the process that had this name, and frees the seats that it held. False if another was quicker. */
  async join(former: string | undefined): Promise<boolean> {
    const { name, process, identity, url, proof, takeover_ms } = this.me
    const joined = await this.line.query(
      `insert into nodes (name, process, identity, url, proof, takeover_ms, status, seen_at, held_at)
       values ($1, $2, $3, $4, $5, $6, 'up', ${NOW}, 0)
       on conflict (name) do update
       set process = $2, identity = $3, url = $4, proof = $5, takeover_ms = $6, status = 'up', seen_at = ${NOW}
       where nodes.process = $7 returning name`,
      [name, process, identity, url, proof, takeover_ms, former],
    )
    if (joined.length === 0) return false
    await this.line.query('update nodes set holder = null where holder = $1', [former])
    return true
  }

  /** A seat's lease is on its own row, so a renewal and a takeover cannot both succeed. Gives the last event's number. */
  async renew(status: NodeRow['status']): Promise<number> {
    const [counter] = await this.line.query<{ value: number }>(
      `with renewed as (
         update nodes set
           status = case when process = $1 then $2 else status end,
           seen_at = case when process = $1 then ${NOW} else seen_at end,
           held_at = case when holder = $1 then ${NOW} else held_at end
         where $1 in (process, holder)
       ) select value from counters where name = 'events'`,
      [this.me.process, status],
    )
    return counter!.value
  }

  /** Only if the seat is still as it was seen. */
  async claim({ name, holder, held_at }: Entry): Promise<void> {
    await this.line.query(
      `update nodes set holder = $1, held_at = ${NOW} where name = $2 and holder is not distinct from $3 and held_at = $4`,
      [this.me.process, name, holder, held_at],
    )
  }

  async release(seat: string): Promise<void> {
    await this.line.query('update nodes set holder = null where name = $1 and holder = $2', [seat, this.me.process])
  }

  /** Has the others look at once. */
  async tell(): Promise<void> {
    const notice: Notice = { from: this.me.process, seq: 0, topics: [TOPIC] }
    await this.line.query('select pg_notify($1, $2)', [CHANNEL, JSON.stringify(notice)])
  }
}
