import { ServiceConnectionProvider, type StorageService } from '@theia/core/lib/browser'
import { RemoteConnectionProvider } from '@theia/core/lib/browser/messaging/service-connection-provider'
import { timeout } from '@theia/core/lib/common/promise-util'
import { inject, injectable } from '@theia/core/shared/inversify'
import { type Keeper, KEEPER_PATH } from '../keeper.ts'
import { host } from './host.ts'

const PAUSE_MS = 200
const LEFT_OVER = `vibebox.ide.unsent ${host.root}`

/** Theia's storage, kept on the server in place of the browser. */
@injectable()
export class Kept implements StorageService {
  readonly #keeper: Keeper
  readonly #values: Promise<Map<string, string>>
  /** Each is worked out only when its turn comes, since a file's whole text changes with every key. */
  readonly #unsent = new Map<string, () => unknown>()
  #onItsWay?: [string, () => unknown]
  #isSending = false

  constructor(@inject(RemoteConnectionProvider) connections: ServiceConnectionProvider) {
    this.#keeper = connections.createProxy<Keeper>(KEEPER_PATH)
    this.#values = this.#keeper.load().then((entries) => new Map(entries))
    addEventListener('beforeunload', (event) => this.#isSending && event.preventDefault())
    // The app can take the frame away with no such question. The tab's next frame then sends the rest.
    addEventListener('pagehide', () => this.#leaveOver())
    for (const [key, data] of Object.entries(JSON.parse(sessionStorage.getItem(LEFT_OVER) ?? '{}')))
      void this.setData(key, data)
    sessionStorage.removeItem(LEFT_OVER)
  }

  async getData<T>(key: string, otherwise?: T): Promise<T | undefined> {
    const values = await this.#values
    const unconfirmed = this.#unconfirmed.get(key)
    if (unconfirmed) return (unconfirmed() as T) ?? otherwise
    const value = values.get(key)
    return value === undefined ? otherwise : JSON.parse(value)
  }

  async setData(key: string, data: unknown): Promise<void> {
    this.setLater(key, () => data)
  }

  async keys(): Promise<string[]> {
    return [...new Set([...(await this.#values).keys(), ...this.#unconfirmed.keys()])]
  }

  setLater(key: string, data: () => unknown): void {
    this.#unsent.set(key, data)
    if (!this.#isSending) void this.#send()
  }

  get #unconfirmed(): Map<string, () => unknown> {
    return new Map([...(this.#onItsWay ? [this.#onItsWay] : []), ...this.#unsent])
  }

  #leaveOver(): void {
    const rest = Array.from(this.#unconfirmed, ([key, data]) => [key, data()])
    if (rest.length > 0) sessionStorage.setItem(LEFT_OVER, JSON.stringify(Object.fromEntries(rest)))
  }

  async #send(): Promise<void> {
    this.#isSending = true
    const values = await this.#values
    for (const [key, data] of this.#unsent) {
      this.#unsent.delete(key)
      const [before, value] = [values.get(key), JSON.stringify(data()) as string | undefined]
      if (value === before) continue
      this.#onItsWay = [key, data]
      try {
        await this.#keeper.keep(key, value ?? null)
        if (value === undefined) values.delete(key)
        else values.set(key, value)
      } catch {
        if (!this.#unsent.has(key)) this.#unsent.set(key, data)
      }
      this.#onItsWay = undefined
      if (this.#unsent.has(key)) await timeout(PAUSE_MS)
    }
    this.#isSending = false
  }
}
