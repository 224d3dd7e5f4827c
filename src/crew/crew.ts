import { errorMessage, explain } from '../contracts/errors.ts'
import type { Desk } from '../desk/desk.ts'
import { readPreferences } from '../desk/preferences.ts'
import type { Workshop } from '../make/shelf/workshop.ts'
import type { Db } from '../store/database.ts'
import { type Job, Later, type Queue, TableQueue } from '../store/queue.ts'
import type { Store } from '../store/store.ts'
import type { Settings } from '../system/settings.ts'
import { type Handler, isExpected, type JobKind, type Payloads, type QueueName, Unreachable } from './jobs.ts'
import { Clock } from './schedules.ts'
import { forgetRemoved, noteRemoval, watchTasks } from './upkeep.ts'
import { announce } from './timeline.ts'
import { WORKERS } from './workers.ts'

const AT_ONCE: Record<QueueName, number> = { events: 16, chat: 8, outside: 64, work: 8, checks: 64, support: 2 }
const FIRST_RETRY_MS = 2000
const LONGEST_RETRY_MS = 10 * 60_000
/** About a day. */
const MAX_RETRIES = 150

export interface Order<Kind extends JobKind> {
  kind: Kind
  projectId: string
  payload: Payloads[Kind]
  /** An order whose key is known already is dropped. Keys are remembered for 30 days. */
  key?: string
  /** Jobs of one queue, project and lane run one at a time, in order. */
  lane?: string
  notBefore?: Date
}

interface Stored {
  projectId: string
  payload: unknown
}

/** Crew, as the daemon holds it: stored work and the clock that adds to it. It keeps nothing that a restart would lose. */
export class Crew {
  readonly store: Store
  readonly settings: Settings
  /** The daemon's own address. */
  url = ''
  readonly #queues: Record<QueueName, Queue>
  readonly #clock = new Clock(this)
  #isWorking = false

  constructor(
    readonly desk: Desk,
    readonly workshop: Workshop,
  ) {
    ;({ store: this.store, settings: this.settings } = desk)
    const queue = (name: QueueName): Queue => new TableQueue(desk.store, name)
    this.#queues = {
      events: queue('events'),
      chat: queue('chat'),
      outside: queue('outside'),
      work: queue('work'),
      checks: queue('checks'),
      support: queue('support'),
    }
    // Before Desk opens, since it takes up its tasks at once.
    desk.supervise = async (...given) => (await import('./missions/limits.ts')).superviseTask(this, ...given)
    desk.hostOf = async (id) => (await import('./forge/gitea/forge.ts')).hostOf(this, id)
    desk.origin = async () => (await import('./forge/origin.ts')).originOf(this)
    desk.onRemoval = noteRemoval
  }

  async open(url: string): Promise<void> {
    this.url = url
    await forgetRemoved(this).catch(console.error)
    await watchTasks(this)
    this.store.subscribe(({ event }) => {
      if (event.type === 'project.changed')
        void Promise.all([this.#followSwitch(), forgetRemoved(this)]).catch(console.error)
    })
    await this.#followSwitch()
  }

  close(): Promise<void> {
    return this.#followSwitch(true)
  }

  /** Stores a change, and tells the project's open pages. Inside it, query through `tx` only. */
  commit<T>(projectId: string, change: (tx: Db) => Promise<T>): Promise<T> {
    return this.store.commit(projectId, [{ type: 'crew.changed' }], change)
  }

  /** False if its key was known. */
  enqueue<Kind extends JobKind>(
    tx: Db,
    { kind, projectId, payload, key, lane = '', notBefore }: Order<Kind>,
  ): Promise<boolean> {
    const job = { id: key && `${projectId} ${kind} ${key}`, lane: `${projectId} ${lane}`, kind, notBefore }
    return this.#queues[WORKERS[kind].queue].add(tx, { ...job, payload: { projectId, payload } satisfies Stored })
  }

  /** Runs a postponed job now. */
  async hurry(tx: Db, jobId: string): Promise<void> {
    for (const queue of Object.values(this.#queues)) await queue.hurry(tx, jobId)
  }

  #followSwitch(isClosing = false): Promise<void> {
    return this.desk.inTurn('crew', async () => {
      const shouldWork = !isClosing && !this.desk.closing.aborted && !(await readPreferences(this.store)).isPaused
      if (shouldWork === this.#isWorking) return
      this.#isWorking = shouldWork
      const worker = { work: this.#work.bind(this), onFailure: this.#report.bind(this) }
      const queues = Object.entries(this.#queues) as [QueueName, Queue][]
      await Promise.all(
        queues.map(([name, queue]) => (shouldWork ? queue.start({ ...worker, atOnce: AT_ONCE[name] }) : queue.stop())),
      )
      await (shouldWork ? this.#clock.start() : this.#clock.stop())
    })
  }

  async #work({ id, kind, payload: stored, delays }: Job, signal: AbortSignal): Promise<void> {
    const { projectId, payload } = stored as Stored
    const handle = (await WORKERS[kind as JobKind].load()) as Handler<JobKind>
    try {
      await handle({ crew: this, projectId, jobId: id, delays, signal }, payload as never)
    } catch (error) {
      if (!(error instanceof Unreachable) || delays >= MAX_RETRIES || signal.aborted) throw error
      const text = `${error.message} The work is kept, and is tried again.`
      await this.commit(projectId, (tx) =>
        announce(tx, projectId, { key: `${id} unreachable`, author: 'orchestrator', tone: 'bad', text }),
      )
      throw new Later(new Date(Date.now() + Math.min(FIRST_RETRY_MS * 2 ** delays, LONGEST_RETRY_MS)))
    }
  }

  async #report({ id, kind, payload: stored }: Job, error: unknown): Promise<void> {
    const { projectId, payload } = stored as Stored
    if (!isExpected(error)) console.error(error)
    const text = isExpected(error) ? errorMessage(error) : explain(error).message
    const giveUp = await WORKERS[kind as JobKind].loadGiveUp?.()
    if (giveUp) return giveUp(this, projectId, payload as never, text)
    await this.commit(projectId, (tx) =>
      announce(tx, projectId, { key: `${id} failed`, author: 'orchestrator', tone: 'bad', text, isChat: true }),
    )
  }
}
