// The page's link to its workspace: it wakes that, and hands Theia its sockets.
import { EVENTS_PROTOCOL, TOKEN_PROTOCOL } from '../../../src/contracts/api-socket.ts'
import type { IdeEditor, IdeHost } from '../../../src/contracts/hosting/ide-frame.ts'
import { call, Refusal } from '../api/client.ts'
import { token } from '../api/session.ts'
import { look } from '../shell/look.ts'
import { signal } from '../ui/signal.ts'

const [BUILD_MS, RETRY_MS, TOUCH_MS] = [500, 1000, 10_000]
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))

export interface Standing {
  /** `closed` is for good: the user is no member, or the project has gone. */
  status: 'waking' | 'building' | 'awake' | 'asleep' | 'failed' | 'away' | 'closed'
  note?: string
}

export class Link {
  readonly standing = signal<Standing>({ status: 'waking' })
  readonly frame = signal<{ frame: string; root: string } | undefined>(undefined)
  readonly editor = signal<IdeEditor | undefined>(undefined)
  readonly #input: { params: { id: string } }
  #awaking?: Promise<void>
  #socket?: WebSocket
  #onWish?: () => void
  #touchedAt = performance.now()
  #isOpen = true

  constructor(projectId: string) {
    this.#input = { params: { id: projectId } }
  }

  /** Returns the function that ends it. */
  open(): () => void {
    this.#isOpen = true
    void this.#awake(true)
    return () => {
      this.#isOpen = false
      // Theia may still be sending its last edit.
      setTimeout((socket?: WebSocket) => socket?.close(), RETRY_MS, this.#socket)
    }
  }

  hostFor(root: string): IdeHost {
    return {
      root,
      look: look.get(),
      connect: () => this.#connect(),
      previews: () => call('GET /api/projects/:id/workspace/previews', this.#input),
      onReady: this.editor.set,
    }
  }

  readonly wake = (): void => this.#onWish?.()

  /** Resolves once Theia is connected. */
  whenAwake(): Promise<void> {
    this.wake()
    return new Promise((resolve) => {
      const look = (): void => void (this.standing.get().status === 'awake' && (stop(), resolve()))
      const stop = this.standing.subscribe(look)
      look()
    })
  }

  /** Theia, once it has brought back the edits that were kept. Undefined if it is not on its way. */
  whenLoaded(): Promise<IdeEditor | undefined> {
    return new Promise((resolve) => {
      const look = (): void => {
        if (!this.editor.get() && ['waking', 'awake'].includes(this.standing.get().status)) return
        for (const stop of stops) stop()
        resolve(this.editor.get())
      }
      const stops = [this.editor.subscribe(look), this.standing.subscribe(look)]
      look()
    })
  }

  /** For any input. It wakes the workspace, or keeps it awake. */
  readonly touch = (): void => {
    const { status } = this.standing.get()
    if (status === 'asleep') return this.wake()
    if (status !== 'awake' || performance.now() - this.#touchedAt < TOUCH_MS) return
    this.#touchedAt = performance.now()
    call('POST /api/projects/:id/workspace/wake', this.#input).catch(() => {})
  }

  async #connect(): Promise<WebSocket> {
    const address = `${location.origin.replace('http', 'ws')}/api/projects/${this.#input.params.id}/workspace/socket`
    let hasEnded = this.#socket !== undefined
    this.#socket?.close()
    for (let tries = 0; ; tries++) {
      if (hasEnded) await this.#awake(false)
      const socket = (this.#socket = new WebSocket(address, [EVENTS_PROTOCOL, TOKEN_PROTOCOL + token.get()]))
      await new Promise((resolve) => Object.assign(socket, { onopen: resolve, onclose: resolve }))
      if (socket.readyState === socket.OPEN) return (this.standing.set({ status: 'awake' }), socket)
      hasEnded = true
      if (tries === 0) continue
      this.standing.set({
        status: 'away',
        note: 'The connection does not get through. Does your proxy pass WebSockets on?',
      })
      await pause(RETRY_MS)
    }
  }

  #awake(isWanted: boolean): Promise<void> {
    return (this.#awaking ??= this.#follow(isWanted).finally(() => (this.#awaking = undefined)))
  }

  /** Ends when the workspace is awake. One that sleeps is woken only if the user wants it. */
  async #follow(isWanted: boolean): Promise<void> {
    for (let isWaking = isWanted; this.#isOpen;) {
      const standing = await this.#ask(isWaking)
      if (!standing) return
      const { status } = standing
      isWaking = isWanted && status === 'asleep'
      if (isWaking) continue
      this.standing.set(standing)
      if (status === 'closed') break
      if (status === 'building' || status === 'away') await pause(status === 'away' ? RETRY_MS : BUILD_MS)
      else {
        await new Promise<void>((resolve) => (this.#onWish = resolve))
        this.standing.set({ status: 'waking' })
        isWanted = isWaking = true
      }
    }
    return new Promise(() => {})
  }

  /** Undefined if it is awake. */
  async #ask(isWaking: boolean): Promise<Standing | undefined> {
    try {
      const route = isWaking ? 'POST /api/projects/:id/workspace/wake' : 'GET /api/projects/:id/workspace'
      const state = await call(route, this.#input)
      if (state.status !== 'awake') return state
      // A newer VibeBox has another frame.
      if (state.frame !== this.frame.get()?.frame) {
        this.editor.set(undefined)
        this.frame.set(state)
      }
      return undefined
    } catch (error) {
      const note = (error as Error).message
      if (!(error instanceof Refusal) || error.status > 501) return { status: 'away', note }
      return { status: [401, 403, 404].includes(error.status) ? 'closed' : 'failed', note }
    }
  }
}
