import { randomBytes } from 'node:crypto'
import type { DoorSettings, Imap, Smtp } from '../../contracts/crew/support.ts'
import { PartSettings } from '../settings.ts'

export const SUPPORT = new PartSettings<DoorSettings & { smtp: Smtp | null; imap: Imap | null }>('support', {
  name: '',
  isFormOpen: false,
  isApiOpen: false,
  faqFile: 'FAQ.md',
  smtp: null,
  imap: null,
})

/** Their names among the project's secrets. */
export const SECRETS = { key: 'support key', smtp: 'smtp password', imap: 'imap password' }

export const newToken = (): string => randomBytes(24).toString('base64url')
