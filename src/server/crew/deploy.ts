import type { DEPLOY_ROUTES } from '../../contracts/crew/deploy.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const deployments = () => import('../../crew/deploy/deployments.ts')
const proposals = () => import('../../crew/deploy/proposals.ts')
const setup = () => import('../../crew/deploy/setup.ts')
const coolify = () => import('../../crew/deploy/coolify-setup.ts')
const views = () => import('../../crew/deploy/views.ts')

export const deployHandlers = (crew: Crew): Handlers<keyof typeof DEPLOY_ROUTES> => ({
  'GET /api/projects/:id/targets': async ({ params }) => (await setup()).showTargets(crew, params.id),
  'POST /api/projects/:id/targets/:environment': async ({ params, body }) =>
    (await setup()).saveTarget(crew, params.id, params.environment, body),
  'DELETE /api/projects/:id/targets/:environment': async ({ params }) =>
    (await setup()).removeTarget(crew, params.id, params.environment),
  'GET /api/projects/:id/targets/:environment/running': async ({ params }) => {
    const { showRunning, placeOf } = await views()
    return showRunning(placeOf(crew, params.id, params.environment))
  },
  'GET /api/projects/:id/targets/:environment/logs': async ({ params }) => {
    const { serviceLogs, placeOf } = await views()
    return { text: await serviceLogs(placeOf(crew, params.id, params.environment)) }
  },
  'POST /api/projects/:id/coolify/trial': async ({ params, body }) =>
    (await coolify()).tryCoolify(crew, params.id, body),
  'POST /api/projects/:id/coolify': async ({ params, body }) => (await coolify()).connectCoolify(crew, params.id, body),
  'POST /api/projects/:id/coolify/webhook': async ({ params, body }) =>
    (await coolify()).registerWebhook(crew, params.id, body.replace),
  'GET /api/projects/:id/deployments': async ({ params, query }) =>
    (await views()).listDeployments(crew, params.id, query.environment),
  'POST /api/projects/:id/deployments': async ({ params, body }) =>
    (await proposals()).orderAsUser(crew, params.id, 'deploy', body),
  'POST /api/projects/:id/rollback': async ({ params, body }) =>
    (await proposals()).orderAsUser(crew, params.id, 'rollback', body),
  'GET /api/deployments/:id': async ({ params }) => (await deployments()).findDeployment(crew, params.id),
  'GET /api/deployments/:id/log': async ({ params }) => ({
    text: await (await views()).deploymentLog(crew, params.id),
  }),
})
