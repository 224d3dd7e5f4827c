import type { MONITOR_ROUTES } from '../../contracts/crew/monitor.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const monitorHandlers = (_crew: Crew): Handlers<keyof typeof MONITOR_ROUTES> => ({})
