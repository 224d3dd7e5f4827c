import { errorMessage, VibeError } from '../contracts/errors.ts'
import type { Db } from './database.ts'
import { newId, now, type Store } from './store.ts'

export const MAX_DEATHS = 3
/** How soon a postponed job, or one that another process added, is seen. */
const POLL_MS = 1000

export interface NewJob {
  /** A job whose id is known already is not added again. */
  id?: string
  /** Jobs of one lane run one at a time, in the order that they came. */
  lane: string
  kind: string
  payload: unknown
  notBefore?: Date
}

export interface Job {
  id: string
  kind: string
  payload: unknown
  /** How often it has been postponed. */
  delays: number
}

/** Thrown by a job to be run again later. Meanwhile its lane goes on without it. */
export class Later extends Error {
  constructor(readonly until: Date) {
    super(`Postponed until ${until.toISOString()}`)
  }
}

export interface Worker {
  atOnce: number
  /** It may be cut off at any point and called again. When the signal fires, it should throw. */
  work(job: Job, signal: AbortSignal): Promise<void>
  /** The job will not run again. */
  onFailure(job: Job, error: unknown): Promise<void>
}

/** Stored work. A job that fails holds up no other. */
export interface Queue {
  /** Takes a transaction of `store.commit`, so that a change and the work that follows from it are stored together. */
  add(tx: Db, job: NewJob): Promise<boolean>
  /** Ends a postponement. */
  hurry(tx: Db, id: string): Promise<void>
  start(worker: Worker): Promise<void>
  /** Jobs under way are cut off, and run again after the next `start`. */
  stop(): Promise<void>
}

/** A table that one process drains. */
export class TableQueue implements Queue {
  readonly #running = new Map<string, Promise<void>>()
  #shift: { worker: Worker; stopper: AbortController; poll: Timer } | undefined
  #looking = Promise.resolve()
  #willLook = false

  constructor(
    private readonly store: Store,
    private readonly name: string,
  ) {}

  async add(tx: Db, { id = newId(), lane, kind, payload, notBefore }: NewJob): Promise<boolean> {
    const row = {
      id,
      queue: this.name,
      place: newId(),
      lane,
      kind,
      payload: JSON.stringify(payload),
      created_at: now(),
    }
    const { numInsertedOrUpdatedRows } = await tx
      .insertInto('queue')
      .values({ ...row, status: 'waiting', not_before: notBefore?.toISOString() ?? '', delays: 0, deaths: 0 })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .executeTakeFirstOrThrow()
    this.store.afterCommit(tx, () => this.#look())
    return numInsertedOrUpdatedRows === 1n
  }

  async hurry(tx: Db, id: string): Promise<void> {
    await tx.updateTable('queue').set({ not_before: '' }).where('id', '=', id).execute()
    this.store.afterCommit(tx, () => this.#look())
  }

  async start(worker: Worker): Promise<void> {
    await this.store.db
      .updateTable('queue')
      .set((row) => ({ status: 'waiting', deaths: row('deaths', '+', 1) }))
      .where((row) => row.and({ queue: this.name, status: 'running' }))
      .execute()
    this.#shift = { worker, stopper: new AbortController(), poll: setInterval(() => this.#look(), POLL_MS).unref() }
    this.#look()
  }

  async stop(): Promise<void> {
    clearInterval(this.#shift?.poll)
    this.#shift?.stopper.abort()
    this.#shift = undefined
    await this.#looking
    await Promise.all(this.#running.values())
  }

  #look(): void {
    if (this.#willLook) return
    this.#willLook = true
    this.#looking = this.#looking.then(() => ((this.#willLook = false), this.#fill())).catch(console.error)
  }

  async #fill(): Promise<void> {
    const { db } = this.store
    for (let shift; (shift = this.#shift) && this.#running.size < shift.worker.atOnce;) {
      const due = db
        .selectFrom('queue')
        .selectAll()
        .where((row) => row.and({ queue: this.name, status: 'waiting' }))
        .where('not_before', '<=', now())
      const row = await due
        .where('lane', 'not in', ['', ...this.#running.keys()])
        .orderBy('place')
        .limit(1)
        .executeTakeFirst()
      if (!row) return
      await db.updateTable('queue').set({ status: 'running' }).where('id', '=', row.id).execute()
      const job = { id: row.id, kind: row.kind, payload: JSON.parse(row.payload), delays: row.delays }
      const ended = this.#run(job, row.deaths, shift.worker, shift.stopper.signal).catch(console.error)
      this.#running.set(
        row.lane,
        ended.then(() => (this.#running.delete(row.lane), this.#look())),
      )
    }
  }

  async #run(job: Job, deaths: number, worker: Worker, signal: AbortSignal): Promise<void> {
    const own = this.store.db.updateTable('queue').where('id', '=', job.id)
    try {
      if (deaths >= MAX_DEATHS)
        throw new VibeError('failed', `VibeBox was cut off ${MAX_DEATHS} times while working on this.`)
      await worker.work(job, signal)
      await own.set({ status: 'done', payload: 'null' }).execute()
    } catch (error) {
      if (error instanceof Later) {
        await own
          .set({ status: 'waiting', not_before: error.until.toISOString(), delays: job.delays + 1, deaths: 0 })
          .execute()
      } else if (signal.aborted) {
        await own.set({ status: 'waiting' }).execute()
      } else {
        await worker.onFailure(job, error).catch(console.error)
        await own.set({ status: 'failed', error: errorMessage(error) }).execute()
      }
    }
  }
}
