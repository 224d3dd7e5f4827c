import type { Channel, TicketMessage, TicketStatus } from '../../contracts/crew/support.ts'
import { type Schema, texts } from '../schema.ts'
import type { OfProject } from './core.ts'

export interface SupportTables {
  tickets: OfProject & {
    number: number
    channel: Channel
    email: string
    name: string
    subject: string
    /** Lets a caller of the API add to the thread. */
    token: string
    status: TicketStatus
    /** Grows with each message. */
    place: string
    /** The one mission whose reply is still wanted. */
    mission_id: string | null
    updated_at: string
  }
  ticket_messages: OfProject & {
    ticket_id: string
    key: string
    text: string
    attachments: string
    state: TicketMessage['state']
    problem: string
    /** Its Message-ID, if it is a mail. */
    mail_id: string | null
    /** How it came in, and from which network address. Null for a reply. */
    channel: Channel | null
    caller: string | null
  }
  /** How far a project's mailbox has been read. Another mailbox gets another id. */
  mailboxes: OfProject & { uid_validity: string; last_uid: string; checked_at: string; problem: string }
}

export const SUPPORT: Schema = {
  tickets: {
    columns: {
      ...texts('id project_id channel email name subject token status place mission_id created_at updated_at'),
      number: 'integer',
    },
    indexes: ['unique token', 'project_id place', 'status project_id place'],
  },
  ticket_messages: {
    columns: texts('id project_id ticket_id key text attachments state problem mail_id channel caller created_at'),
    indexes: ['unique key', 'ticket_id id', 'mail_id', 'project_id channel created_at'],
  },
  mailboxes: {
    columns: texts('id project_id uid_validity last_uid checked_at problem created_at'),
    indexes: ['unique project_id'],
  },
}
