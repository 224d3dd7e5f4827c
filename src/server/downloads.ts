import type { FastifyRequest } from 'fastify'
import type { ServedFile } from './handler.ts'
import { Tickets } from './tickets.ts'

/** Undefined on a single box. */
export const nodeOfDownload = async ({ params }: FastifyRequest): Promise<string | undefined> =>
  /^(.+)~/.exec((params as { code: string }).code)?.[1]

/** Addresses that give a file once, with no token. A code starts with the name of the node that knows it. */
export class Downloads {
  readonly #tickets = new Tickets<() => Promise<ServedFile>>()

  constructor(private readonly store: { node: string | null }) {}

  /** `open` runs when the address is used: nothing is held until then, and it goes by the members of that moment. */
  offer(open: () => Promise<ServedFile>): { url: string } {
    const { node } = this.store
    return { url: `/downloads/${node ? `${encodeURIComponent(node)}~` : ''}${this.#tickets.issue(open)}` }
  }

  take(code: string): Promise<ServedFile> {
    return this.#tickets.redeem(code.split('~').at(-1)!)()
  }
}
