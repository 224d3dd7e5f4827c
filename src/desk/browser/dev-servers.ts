import type { DevServer } from './dev-server.ts'

const IDLE_MS = 30 * 60_000

/** One dev server a folder. The daemon loads this at its start, so it imports little. */
export class DevServers {
  readonly #servers = new Map<string, DevServer>()

  constructor(private readonly idleMs = IDLE_MS) {}

  async of(folder: string): Promise<DevServer> {
    const { DevServer } = await import('./dev-server.ts')
    if (!this.#servers.has(folder)) this.#servers.set(folder, new DevServer(this.idleMs))
    return this.#servers.get(folder)!
  }

  /** Returns once none of its processes is left. */
  async stop(folder: string): Promise<void> {
    await this.#servers.get(folder)?.stop()
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#servers.keys()].map((folder) => this.stop(folder)))
  }
}
