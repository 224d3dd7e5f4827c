import type { FORGE_ROUTES } from '../../contracts/crew/forge.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const forgeHandlers = (_crew: Crew): Handlers<keyof typeof FORGE_ROUTES> => ({})
