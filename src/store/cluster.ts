// What the rooms know of the other nodes. `src/hosting/nodes` keeps it true.
import { type RawBuilder, sql, type SqlBool } from 'kysely'
import type { Db } from './database.ts'
import type { Queue } from './queue.ts'
import type { Store } from './store.ts'

/** A share of the projects, which one node at a time works on. */
export interface Seat {
  name: string
  /** Fires when no more work may begin. */
  leaving: AbortSignal
  /** Fires when what is still under way must stop. */
  cutOff: AbortSignal
}

export interface Cluster {
  /** This node's lasting name, which is also that of its own seat. */
  readonly name: string
  /** Those that it holds now. */
  readonly seats: string[]
  /** False while it cannot reach the database, and so does no work. */
  readonly isConnected: boolean
  /** The node is running, or has been gone for no longer than a restart takes. */
  mayReturn(node: string): boolean
  queue(name: string, seat?: string): Queue
  /** Calls `work` for each seat that this node comes to hold. The seat is given up only once that has resolved. */
  whileSeated(work: (seat: Seat) => Promise<void>): void
  /** Throws unless the database agrees that this node holds the project's seat, in which the project then stays. */
  requireSeat(tx: Db, projectId: string): Promise<void>
}

export const fired = (signal: AbortSignal): Promise<unknown> =>
  signal.aborted ? Promise.resolve() : new Promise((resolve) => signal.addEventListener('abort', resolve))

/** A condition on rows that have a `project_id`. The seat of a single box has no name, and has every project. */
export const inSeat = (seat: string, column = 'project_id'): RawBuilder<SqlBool> =>
  seat
    ? sql`exists (select 1 from projects as own where own.id = ${sql.ref(column)} and own.seat = ${seat})`
    : sql`true`

/** Whether this node does the project's background work now. Every node hears every event, so a listener that acts asks this. */
export async function isOurs({ cluster, db }: Store, projectId: string, tx: Db = db): Promise<boolean> {
  if (!cluster) return true
  const project = await tx.selectFrom('projects').select('seat').where('id', '=', projectId).executeTakeFirst()
  return cluster.seats.includes(project?.seat ?? '')
}
