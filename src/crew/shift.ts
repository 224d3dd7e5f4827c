import { readPreferences } from '../desk/preferences.ts'
import { fired, type Seat } from '../store/cluster.ts'
import { persist } from '../store/patience.ts'
import type { Queue, Worker } from '../store/queue.ts'
import type { Crew } from './crew.ts'
import type { QueueName } from './jobs.ts'
import { Clock } from './schedules.ts'
import { forgetRemoved, tellOfTasks } from './upkeep.ts'

const AT_ONCE: Record<QueueName, number> = { events: 16, chat: 8, outside: 64, work: 8, checks: 64, support: 2 }
export const QUEUE_NAMES = Object.keys(AT_ONCE) as QueueName[]
/** These go on anywhere from where they were, so nothing is gained by waiting for them. */
const LONG: QueueName[] = ['work', 'support']

/** Crew's work for the projects of one seat, or of a single box, while that is not paused. */
export class Shift {
  readonly #queues: [QueueName, Queue][]
  readonly #clock: Clock
  #isWorking = false
  #switching: Promise<unknown> = Promise.resolve()
  /** Once it works, or has found that all work is paused. */
  readonly begun: Promise<unknown>
  readonly ended: Promise<void>

  constructor(
    private readonly crew: Crew,
    private readonly seat: Seat,
    private readonly worker: Omit<Worker, 'atOnce'>,
  ) {
    this.#queues = QUEUE_NAMES.map((name) => [name, crew.openQueue(name, seat.name)])
    this.#clock = new Clock(crew, seat.name)
    this.#inTurn(() => forgetRemoved(crew))
    this.#inTurn(() => tellOfTasks(crew, seat.name))
    this.begun = this.#inTurn(() => this.#followSwitch())
    this.ended = this.#last()
  }

  #inTurn(act: () => Promise<unknown>): Promise<unknown> {
    const unlessLeaving = async (): Promise<unknown> => this.seat.leaving.aborted || act()
    return (this.#switching = this.#switching.then(() => persist(unlessLeaving)).catch(console.error))
  }

  async #followSwitch(): Promise<void> {
    const { crew, seat, worker } = this
    const shouldWork = !crew.desk.closing.aborted && !(await readPreferences(crew.store)).isPaused
    if (shouldWork === this.#isWorking || seat.leaving.aborted) return
    this.#isWorking = shouldWork
    if (shouldWork) this.#clock.start()
    await Promise.all([
      ...this.#queues.map(([name, queue]) =>
        shouldWork ? queue.start({ ...worker, atOnce: AT_ONCE[name] }) : queue.stop(),
      ),
      shouldWork || this.#clock.stop(),
    ])
  }

  async #last(): Promise<void> {
    const { leaving, cutOff } = this.seat
    const stopListening = this.crew.store.subscribe(({ event }) => {
      if (event.type === 'project.changed') this.#inTurn(() => this.#followSwitch())
    })
    await fired(leaving)
    stopListening()
    async function end([name, queue]: [QueueName, Queue]): Promise<void> {
      if (!LONG.includes(name)) await Promise.race([queue.finish(), fired(cutOff)])
      await queue.stop()
    }
    await Promise.all([...this.#queues.map(end), this.#clock.stop(), this.#switching])
  }
}
