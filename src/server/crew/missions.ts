import type { MISSIONS_ROUTES } from '../../contracts/crew/missions.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const missionsHandlers = (_crew: Crew): Handlers<keyof typeof MISSIONS_ROUTES> => ({})
