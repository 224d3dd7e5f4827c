import { join } from 'node:path'
import type { RunEvent, StoredEvent } from '../contracts/events.ts'
import type { Settings } from '../system/settings.ts'
import type { Cluster } from './cluster.ts'
import { type Db, openPostgres, openSqlite } from './database.ts'

export const now = (): string => new Date().toISOString()
/** Sorts by time of creation. */
export const newId = (): string => Bun.randomUUIDv7()

/** PostgreSQL takes no NUL, and neither database gives back half of a character. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '')

export class Store {
  readonly #listeners = new Set<(event: StoredEvent) => void>()
  readonly #whenCommitted = new WeakMap<Db, (() => void)[]>()

  /** Set in a daemon on PostgreSQL, before any room opens. */
  cluster: Cluster | undefined

  constructor(readonly db: Db) {}

  /** For the `node` of a row whose files are on this disk, and a new project's `seat`. Null on a single box. */
  get node(): string | null {
    return this.cluster?.name ?? null
  }

  /** Stores a change and its events in one transaction, and publishes the events only once that has committed. */
  async commit<T>(runId: string, events: RunEvent[], change: (tx: Db) => Promise<T>): Promise<T> {
    const calls: (() => void)[] = []
    const [result, stored] = await this.db.transaction().execute(async (tx) => {
      this.#whenCommitted.set(tx, calls)
      return [await change(tx), await appendEvents(tx, runId, events)] as const
    })
    for (const call of calls) call()
    for (const event of stored) for (const listener of this.#listeners) listener(event)
    return result
  }

  /** For a transaction of `commit`. */
  afterCommit(tx: Db, call: () => void): void {
    this.#whenCommitted.get(tx)!.push(call)
  }

  /** Hears this process's events. Returns the function that stops listening. */
  subscribe(listener: (event: StoredEvent) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async eventsAfter(seq: number, limit = 1000): Promise<StoredEvent[]> {
    const rows = await this.db
      .selectFrom('events')
      .selectAll()
      .where('seq', '>', seq)
      .orderBy('seq')
      .limit(limit)
      .execute()
    return rows.map((row) => ({ seq: row.seq, runId: row.run_id, at: row.created_at, event: JSON.parse(row.event) }))
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.db.destroy()
  }
}

/** The counter's row stays locked until commit, so numbers follow commit order, which a database sequence does not. */
async function appendEvents(tx: Db, runId: string, events: RunEvent[]): Promise<StoredEvent[]> {
  if (events.length === 0) return []
  const { value: last } = await tx
    .updateTable('counters')
    .set((row) => ({ value: row('value', '+', events.length) }))
    .where('name', '=', 'events')
    .returning('value')
    .executeTakeFirstOrThrow()
  const at = now()
  const stored = events.map((event, index) => ({ seq: last - events.length + index + 1, runId, at, event }))
  await tx
    .insertInto('events')
    .values(stored.map(({ seq, event }) => ({ seq, run_id: runId, created_at: at, event: JSON.stringify(event) })))
    .execute()
  return stored
}

export async function openStore({ databaseUrl, home }: Pick<Settings, 'databaseUrl' | 'home'>): Promise<Store> {
  return new Store(await (databaseUrl ? openPostgres(databaseUrl) : openSqlite(join(home, 'vibebox.db'))))
}
