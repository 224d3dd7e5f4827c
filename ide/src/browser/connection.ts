import type { ConnectionSource } from '@theia/core/lib/browser/messaging/connection-source'
import { type Channel, Emitter, Event } from '@theia/core/lib/common'
import { channelOver } from '../channel.ts'
import { host } from './host.ts'

/** Calls that are made while the workspace sleeps wait for the next channel, so the page need not load again. */
export class Connection implements ConnectionSource {
  readonly #opened = new Emitter<Channel>()
  readonly onConnectionDidOpen = this.#opened.event

  constructor() {
    void this.#keepOpen()
  }

  async #keepOpen(): Promise<never> {
    for (;;) {
      const channel = channelOver(await host.connect())
      this.#opened.fire(channel)
      await Event.toPromise(channel.onClose)
    }
  }
}
