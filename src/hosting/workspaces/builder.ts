import { errorMessage } from '../../contracts/errors.ts'
import type { IdeState } from '../../contracts/hosting/ide.ts'
import type { Settings } from '../../system/settings.ts'
import { buildIde, ideFolder, ideVersion, isBuilt } from './build.ts'

/** The daemon's one build of the IDE, which goes on when the page that asked for it closes. */
export class Builder {
  readonly version = ideVersion()
  readonly folder: string
  readonly #closing = new AbortController()
  #state: IdeState | undefined
  #building: Promise<unknown> | undefined

  constructor(private readonly settings: Settings) {
    this.folder = ideFolder(settings, this.version)
  }

  /** Undefined unless a build is under way or has failed. */
  get state(): IdeState | undefined {
    return isBuilt(this.folder) ? undefined : this.#state
  }

  /** Starts a build if one is needed, also after a failure. */
  start(): IdeState | undefined {
    if (isBuilt(this.folder) || this.#building) return this.state
    const say = (note: string): void => void (this.#state = { status: 'building', note })
    say('Getting ready…')
    this.#building = buildIde(this.settings, { say, signal: this.#closing.signal })
      .then(
        () => (this.#state = undefined),
        (error) => (this.#state = { status: 'failed', note: errorMessage(error) }),
      )
      .finally(() => (this.#building = undefined))
    return this.state
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await this.#building
  }
}
