import type { ACCOUNTS_ROUTES } from '../../contracts/hosting/accounts.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const accountsHandlers = (_hosting: Hosting): Handlers<keyof typeof ACCOUNTS_ROUTES> => ({})
