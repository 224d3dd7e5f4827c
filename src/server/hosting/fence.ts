import type { FENCE_ROUTES } from '../../contracts/hosting/fence.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const notice = () => import('../../hosting/fence/notice.ts')

export const fenceHandlers = ({ crew }: Hosting): Handlers<keyof typeof FENCE_ROUTES> => ({
  'GET /api/projects/:id/fence': async ({ params }) => (await notice()).fenceNotice(crew, params.id),
})
