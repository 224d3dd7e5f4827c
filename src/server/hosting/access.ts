import type { ACCESS_ROUTES } from '../../contracts/hosting/access.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const accessHandlers = (_hosting: Hosting): Handlers<keyof typeof ACCESS_ROUTES> => ({})
