import type { CODER_ROUTES } from '../../contracts/crew/coder.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const coderHandlers = (_crew: Crew): Handlers<keyof typeof CODER_ROUTES> => ({})
