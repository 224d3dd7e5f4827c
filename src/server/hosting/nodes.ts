import type { NODES_ROUTES } from '../../contracts/hosting/nodes.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const operate = () => import('../../hosting/nodes/operate.ts')

export const nodesHandlers = ({ store }: Hosting): Handlers<keyof typeof NODES_ROUTES> => ({
  'GET /api/nodes': async () => (await operate()).listNodes(store),
  'POST /api/nodes/:name/retire': async ({ params, body }) => (await operate()).retire(store, params.name, body.force),
  'PUT /api/projects/:id/seat': async ({ params, body }) => (await operate()).move(store, params.id, body.node),
})
