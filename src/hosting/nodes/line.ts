import type { Socket } from 'node:net'
import { Client } from 'pg'
import { CHANNEL, type Notice } from '../../store/store.ts'

interface Listener {
  onNotice(notice: Notice): void
  /** Notices may have been missed before this. */
  onConnect(): void
}

/** A node's own connection, for notices and heartbeats, which must not wait behind its work. One query at a time. */
export class Line {
  #client: Client | undefined

  constructor(
    private readonly connectionString: string,
    private readonly timeoutMs: number,
    private readonly listener: Listener,
  ) {}

  get localAddress(): string | undefined {
    return (this.#client?.connection.stream as Socket | undefined)?.localAddress
  }

  async query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    try {
      return (await (this.#client ?? (await this.#connect())).query(text, values)).rows
    } catch (error) {
      this.close()
      throw error
    }
  }

  close(): void {
    this.#client?.end().catch(() => {})
    this.#client = undefined
  }

  async #connect(): Promise<Client> {
    const { connectionString, timeoutMs, listener } = this
    const client = new Client({ connectionString, connectionTimeoutMillis: timeoutMs, query_timeout: timeoutMs })
    this.#client = client
    // The next query fails, and the one after it connects again.
    client.on('error', () => {})
    client.on('notification', ({ payload }) => listener.onNotice(JSON.parse(payload!)))
    await client.connect()
    await client.query(`listen ${CHANNEL}`)
    listener.onConnect()
    return client
  }
}
