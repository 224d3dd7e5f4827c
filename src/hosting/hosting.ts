import type { Crew } from '../crew/crew.ts'
import type { Store } from '../store/store.ts'
import type { Settings } from '../system/settings.ts'
import { awaitDevices } from './push/start.ts'
import { needsStorage } from './storage/wanted.ts'
import { busyWorkspaces } from './workspaces/coder/records.ts'
import { watchRemovals } from './workspaces/removals.ts'

export interface Part {
  close?(): Promise<unknown> | void
}

/** Hosting, as the daemon holds it. A part is read from disk and opened by its first use, so a single box pays for none. */
export class Hosting {
  readonly store: Store
  readonly settings: Settings
  /** It has been told to stop, and is finishing what it has. */
  isDraining = false
  readonly #parts = new Map<unknown, Promise<Part>>()

  constructor(readonly crew: Crew) {
    ;({ store: this.store, settings: this.settings } = crew)
  }

  /** Where people reach this VibeBox. Known once the daemon listens. */
  get url(): string {
    return this.settings.publicUrl ?? this.crew.url
  }

  /** Opens the parts that are set up, or that have work left from before. */
  async open(): Promise<void> {
    // A slip in it should stop the start, and not some user's work.
    const allowed = this.settings.env.VIBEBOX_ALLOW_HOSTS
    if (allowed) (await import('../system/network/internal.ts')).readAllowances(allowed)
    await awaitDevices(this)
    if (needsStorage(this.settings)) await this.use((await import('./storage/storage.ts')).openStorage)
    watchRemovals(this)
    if ((await busyWorkspaces(this.store)).length > 0)
      await this.use((await import('./workspaces/coder/coders.ts')).openCoders)
    if (this.settings.env.VIBEBOX_STRIPE_KEY) await this.use((await import('./usage/stripe/reporter.ts')).openReporter)
  }

  /** The one part that `open` makes for this daemon. If opening fails, the next use tries again. */
  use<Opened extends Part>(open: (hosting: Hosting) => Promise<Opened>): Promise<Opened> {
    if (!this.#parts.has(open)) {
      const opening = open(this)
      this.#parts.set(open, opening)
      opening.catch(() => this.#parts.delete(open))
    }
    return this.#parts.get(open) as Promise<Opened>
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#parts.values().map(async (part) => (await part).close?.()))
  }
}
