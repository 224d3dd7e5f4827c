import type { USAGE_ROUTES } from '../../contracts/hosting/usage.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const usageHandlers = (_hosting: Hosting): Handlers<keyof typeof USAGE_ROUTES> => ({})
