import type { SUPPORT_ROUTES } from '../../contracts/crew/support.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const supportHandlers = (_crew: Crew): Handlers<keyof typeof SUPPORT_ROUTES> => ({})
