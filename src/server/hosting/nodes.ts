import type { NODES_ROUTES } from '../../contracts/hosting/nodes.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const nodesHandlers = (_hosting: Hosting): Handlers<keyof typeof NODES_ROUTES> => ({})
