import type { IDE_ROUTES } from '../../contracts/hosting/ide.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const ideHandlers = (_hosting: Hosting): Handlers<keyof typeof IDE_ROUTES> => ({})
