import type { PHONE_ROUTES } from '../../contracts/hosting/phone.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const phoneHandlers = (_hosting: Hosting): Handlers<keyof typeof PHONE_ROUTES> => ({})
