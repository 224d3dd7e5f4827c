import { fromKysely, PgBoss } from 'pg-boss'
import { Unavailable } from '../../contracts/errors.ts'
import type { Db } from '../../store/database.ts'
import type { KeptJob } from '../../store/queue.ts'
import { newId, now } from '../../store/store.ts'

const DAY_SECONDS = 24 * 3600

/** What a pg-boss job carries. The job is JSON text, since `jsonb` refuses some strings. */
export interface Data {
  job: string
  delays: number
  deaths: number
}

export type Carried = Omit<KeptJob, 'delays' | 'deaths'>

/** The jobs of a project that has no seat yet wait under none. */
export const queueName = (name: string, seat: string | null): string => `${name}/${seat ?? ''}`

/**
 * pg-boss, without its own upkeep: that goes by timers, and would start a job again that may still run, or delete one
 * that has waited long. Here a seat's new holder puts jobs back, and one that has ended is deleted at once.
 */
export class Boss implements AsyncDisposable {
  readonly #made = new Map<string, Promise<void>>()

  private constructor(readonly client: PgBoss) {}

  static async open(connectionString: string): Promise<Boss> {
    const client = new PgBoss({
      connectionString,
      max: 1,
      supervise: false,
      schedule: false,
      registerInstance: false,
      queueCacheIntervalSeconds: DAY_SECONDS - 1,
      openTelemetry: { enabled: false },
    })
    // It uses its own connection only to make queues, and that is tried again.
    return new Boss(await client.on('error', () => {}).start())
  }

  async make(queue: string): Promise<string> {
    if (!this.#made.has(queue)) this.#made.set(queue, this.client.createQueue(queue, { policy: 'key_strict_fifo' }))
    await this.#made.get(queue)!.catch((cause) => {
      this.#made.delete(queue)
      throw new Unavailable('VibeBox cannot reach its queue just now. Try again in a moment.', { cause })
    })
    return queue
  }

  /** False if the job's id is known. */
  async send(
    tx: Db,
    [name, seat]: [string, string | null],
    { id, delays, deaths, ...job }: Omit<KeptJob, 'id'> & { id?: string },
    startAfter?: Date,
  ): Promise<boolean> {
    // pg-boss orders the jobs of one transaction by this.
    const place = newId()
    if (id) {
      const remembering = tx
        .insertInto('queue')
        .values({
          id,
          queue: name,
          place,
          lane: job.lane,
          kind: job.kind,
          created_at: now(),
          status: 'waiting',
          payload: 'null',
          not_before: '',
          delays: 0,
          deaths: 0,
        })
        .onConflict((conflict) => conflict.column('id').doNothing())
      if ((await remembering.executeTakeFirstOrThrow()).numInsertedOrUpdatedRows === 0n) return false
    }
    const data: Data = { job: JSON.stringify({ ...job, id: id ?? place } satisfies Carried), delays, deaths }
    const options = { id: place, singletonKey: job.lane, startAfter, db: fromKysely(tx) }
    await this.client.send(await this.make(queueName(name, seat)), data, options)
    return true
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.client.stop({ graceful: false })
  }
}
