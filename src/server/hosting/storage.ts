import type { STORAGE_ROUTES } from '../../contracts/hosting/storage.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const storageHandlers = (_hosting: Hosting): Handlers<keyof typeof STORAGE_ROUTES> => ({})
