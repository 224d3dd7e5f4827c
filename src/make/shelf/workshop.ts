import type { Desktop } from '../../contracts/api-setup.ts'
import { VibeError } from '../../contracts/errors.ts'
import type { Store } from '../../store/store.ts'
import type { Settings } from '../../system/settings.ts'
import { Doctor } from './doctor.ts'
import { isHostedUser } from './hosted.ts'
import { Notifier } from './notifier.ts'
import { Queue } from './queue.ts'

/** Make, as a long-lived process holds it. The pipeline itself is loaded by the first build. */
export class Workshop {
  readonly #closer = new AbortController()
  readonly #attended = new Set<Promise<unknown>>()
  readonly closing = this.#closer.signal
  readonly doctor = new Doctor(this)
  readonly notifier = new Notifier(this)
  readonly queue: Queue

  constructor(
    public settings: Settings,
    readonly store: Store,
  ) {
    this.queue = new Queue(store, this.closing, {
      work: async (job, signal) => (await import('./work.ts')).work(this, job, signal),
      onEnded: async (job) => (isHostedUser(job.user_id) ? undefined : this.attend(this.notifier.jobEnded(job.id))),
    })
  }

  open(): Promise<void> {
    return this.queue.recover()
  }

  /** Apps and notifications go to the desktop from which the user last came. */
  useDesktop(desktop: Desktop): void {
    if (!desktop.DISPLAY && !desktop.WAYLAND_DISPLAY) return
    const env = { ...this.settings.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined, ...desktop }
    this.settings = { ...this.settings, env }
  }

  /** Work that `close` waits for. */
  attend<T>(work: Promise<T>): Promise<T> {
    this.#attended.add(work)
    return work.finally(() => this.#attended.delete(work))
  }

  /** Stops all work tidily. Builds stay in the queue for the next start. */
  async close(): Promise<void> {
    this.#closer.abort(new VibeError('cancelled', 'VibeBox was shut down.'))
    await Promise.allSettled([this.queue.drained(), ...this.#attended])
  }
}
