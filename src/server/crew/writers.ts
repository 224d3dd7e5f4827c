import type { WRITERS_ROUTES } from '../../contracts/crew/writers.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const writersHandlers = (_crew: Crew): Handlers<keyof typeof WRITERS_ROUTES> => ({})
