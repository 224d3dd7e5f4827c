import { type Schema, texts } from '../schema.ts'

export interface NodesTables {
  /** A node and its seat. Times are milliseconds by the database's clock. */
  nodes: {
    name: string
    /** New with each start. */
    process: string
    /** Shows a later start on the same machine that this one has ended. */
    identity: string
    url: string
    /** Of its `VIBEBOX_SECRET`. */
    proof: string
    status: 'up' | 'draining' | 'stopped'
    /** How long it may be silent. */
    takeover_ms: number
    seen_at: number
    /** The `process` that holds the seat. */
    holder: string | null
    held_at: number
  }
}

export const NODES: Schema = {
  nodes: {
    columns: {
      ...texts('name process identity url proof status holder'),
      takeover_ms: 'integer',
      seen_at: 'double precision',
      held_at: 'double precision',
    },
  },
}
