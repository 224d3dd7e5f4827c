import type { DEPLOY_ROUTES } from '../../contracts/crew/deploy.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

export const deployHandlers = (_crew: Crew): Handlers<keyof typeof DEPLOY_ROUTES> => ({})
