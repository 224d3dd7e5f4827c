import { explain, NotFound, VibeError } from '../../contracts/errors.ts'
import { Priority } from '../../contracts/tasks.ts'
import { listApprovals, withdrawApprovals } from '../../store/approvals.ts'
import { waitingFollowUps } from '../../store/follow-ups.ts'
import { now } from '../../store/store.ts'
import type { Desk } from '../desk.ts'
import { readPreferences } from '../preferences.ts'
import { lastRun, saveTask, type TaskRow } from '../records.ts'
import { type Change, queued, runKindOf, STATUS_DURING } from './standing.ts'
import type { Ending } from './steps.ts'

/** A task that takes the daemon down with it this often is not started again unasked. */
export const MAX_DEATHS = 3
/** Timers stand still while a laptop sleeps. */
const LONGEST_NAP_MS = 60_000

const HELD = new VibeError('cancelled', 'All work is paused.')

interface Live {
  stopper: AbortController
  /** Fired once another task has found no place. From then on this one gives up its own to wait for the user. */
  crowding: AbortController
  /** Settles once its processes have ended and its run is released. */
  worked: Promise<Ending>
  settled: Promise<void>
}

/** Works on queued tasks, a few at a time. The tasks table is the queue, so a restart loses nothing. */
export class Runner {
  readonly #live = new Map<string, Live>()
  #alarm: Timer | undefined

  constructor(private readonly desk: Desk) {}

  /** Takes up what the last daemon left. */
  async recover(): Promise<void> {
    const { store } = this.desk
    const left = store.db
      .selectFrom('tasks')
      .selectAll()
      .where('status', 'in', [...Object.values(STATUS_DURING), 'waiting'])
    for (const task of await left.execute()) {
      const id = await this.#runOf(task)
      const run = await store.db.selectFrom('runs').select('status').where('id', '=', id).executeTakeFirstOrThrow()
      if (task.status === 'waiting' && run.status === 'waiting') {
        await this.#followApprovals(task)
        continue
      }
      await withdrawApprovals(store, id)
      const deaths = task.deaths + 1
      const note = `VibeBox was cut off ${MAX_DEATHS} times while working on this, so it waits for you.`
      await saveTask(store, task, deaths < MAX_DEATHS ? { ...queued(task.step!), deaths } : { status: 'failed', note })
    }
    store.subscribe(({ runId, event }) => {
      if (event.type === 'task.changed' || event.type === 'project.changed') this.#look()
      else if (event.type.startsWith('approval.')) this.#heardOfApproval(runId).catch(report)
    })
    this.#look()
  }

  /** For whoever holds the task. Where it then stands is theirs to say. */
  async end(taskId: string): Promise<void> {
    const live = this.#live.get(taskId)
    live?.stopper.abort(new VibeError('cancelled', 'Stopped at your request.'))
    await live?.worked
    this.#live.delete(taskId)
    this.#look()
  }

  /** Resolves once nothing runs. Call it after `closing` has fired. */
  async drained(): Promise<void> {
    await this.desk.inTurn('queue', async () => clearTimeout(this.#alarm))
    await Promise.all(this.#live.values().map(({ settled }) => settled))
  }

  #isLooking = false
  #look(): void {
    if (this.#isLooking) return
    this.#isLooking = true
    this.desk.inTurn('queue', () => ((this.#isLooking = false), this.#startWhatCan())).catch(report)
  }

  async #startWhatCan(): Promise<void> {
    const { store, closing } = this.desk
    const { runsAtOnce, isPaused } = await readPreferences(store)
    if (closing.aborted) return
    if (isPaused) return this.#live.forEach(({ stopper }) => stopper.abort(HELD))
    const inLine = await store.db.selectFrom('tasks').selectAll().where('status', 'in', ['queued', 'paused']).execute()
    const [asleep] = inLine.flatMap(({ resume_at }) => (resume_at && resume_at > now() ? resume_at : [])).toSorted()
    clearTimeout(this.#alarm)
    if (asleep) this.#alarm = setTimeout(() => this.#look(), Math.min(Date.parse(asleep) - Date.now(), LONGEST_NAP_MS))
    const rank = ({ priority }: TaskRow): number => Priority.options.indexOf(priority)
    for (const { id } of inLine.toSorted((a, b) => rank(b) - rank(a) || a.updated_at.localeCompare(b.updated_at)))
      if (this.#live.size < runsAtOnce) await this.desk.withTask(id, (task) => this.#startIfDue(task)).catch(report)
      else return this.#live.forEach(({ crowding }) => crowding.abort())
  }

  async #startIfDue(task: TaskRow): Promise<void> {
    const { desk } = this
    const isDue = task.status === 'queued' || (task.status === 'paused' && task.resume_at! <= now())
    if (!isDue || this.#live.has(task.id) || (task.step === 'implement' && (await this.#isBlocked(task)))) return
    await saveTask(desk.store, task, { status: STATUS_DURING[task.step!], note: '', resume_at: null })
    const [stopper, crowding] = [new AbortController(), new AbortController()]
    const worked = import('./steps.ts')
      .then(({ workOn }) => workOn(desk, task, AbortSignal.any([stopper.signal, desk.closing]), crowding.signal))
      .catch((error): Ending => ({ change: { status: 'failed', note: explain(error).message } }))
    const settled = worked
      .then((ending) => desk.withTask(task.id, (fresh) => this.#settle(fresh, live, ending)))
      .catch(report)
    const live: Live = { stopper, crowding, worked, settled }
    this.#live.set(task.id, live)
  }

  async #isBlocked({ depends_on }: TaskRow): Promise<boolean> {
    const ids: string[] = JSON.parse(depends_on)
    const undone = this.desk.store.db.selectFrom('tasks').select('id').where('status', '!=', 'done')
    return ids.length > 0 && (await undone.where('id', 'in', ids).executeTakeFirst()) !== undefined
  }

  async #settle(task: TaskRow, live: Live, { change, more }: Ending): Promise<void> {
    const { store, closing } = this.desk
    if (this.#live.get(task.id) !== live) return
    this.#live.delete(task.id)
    const step = task.step!
    let next: Change = {}
    if (change.status === 'failed' && (closing.aborted || live.stopper.signal.reason === HELD)) next = queued(step)
    // A message that came too late for the agent starts it again.
    else if (change.step === null && (await waitingFollowUps({ store, id: await this.#runOf(task) })).length > 0)
      next = queued(runKindOf(step))
    await saveTask(store, task, { ...change, ...next, deaths: 0 }, more)
    if (task.status === 'waiting') await this.#followApprovals(task)
  }

  async #heardOfApproval(runId: string): Promise<void> {
    const run = await this.desk.store.db
      .selectFrom('task_runs')
      .select('task_id')
      .where('id', '=', runId)
      .executeTakeFirst()
    if (run) await this.desk.withTask(run.task_id, (task) => this.#followApprovals(task))
  }

  /** A task that waits for an answer may still be live: Claude Code keeps its place until that is wanted. */
  async #followApprovals(task: TaskRow): Promise<void> {
    const { store } = this.desk
    const isLive = this.#live.has(task.id)
    if (!isLive && task.status !== 'waiting') return
    const step = task.step!
    const asked = (await listApprovals({ store, id: await this.#runOf(task) })).find(
      ({ status }) => status === 'pending',
    )
    if (asked) await saveTask(store, task, { status: 'waiting', note: asked.reason.split('\n')[0]!.slice(0, 300) })
    else if (task.status === 'waiting')
      await saveTask(store, task, isLive ? { status: STATUS_DURING[step], note: '' } : queued(step))
  }

  async #runOf({ id, step }: TaskRow): Promise<string> {
    return (await lastRun(this.desk.store, id, runKindOf(step!)))!.id
  }
}

/** A task may be deleted while something is still on its way to it. */
function report(error: unknown): void {
  if (!(error instanceof NotFound)) console.error(error)
}
