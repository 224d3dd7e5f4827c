import type { PushKind } from '../../contracts/hosting/phone.ts'
import { type Schema, texts } from '../schema.ts'

export interface PhoneTables {
  push_devices: {
    id: string
    user_id: string
    /** The session or API token that it ends with. Null for the daemon's own token. */
    credential_id: string | null
    endpoint: string
    p256dh: string
    auth: string
    /** `PushKind[]`. */
    kinds: string
    /** Until then a node is sending to it, or it is left in peace. */
    not_before: string
    /** In a row. */
    failures: number
    created_at: string
  }
  /** What a device has yet to be sent. */
  push_notices: {
    id: string
    device_id: string
    kind: PushKind
    project_id: string | null
    /** The review or approval that it asks about. It is not sent once that has been decided. */
    about: string | null
    tag: string
    /** `PushMessage`. */
    message: string
    created_at: string
  }
  /** The keys of recent news, so that each is told once. */
  push_told: { id: string; created_at: string }
}

export const PHONE: Schema = {
  push_devices: {
    columns: {
      ...texts('id user_id credential_id endpoint p256dh auth kinds not_before created_at'),
      failures: 'integer',
    },
    indexes: ['user_id'],
  },
  push_notices: {
    columns: texts('id device_id kind project_id about tag message created_at'),
    indexes: ['device_id tag'],
  },
  push_told: { columns: texts('id created_at'), indexes: ['created_at'] },
}
