import type { STORAGE_ROUTES } from '../../contracts/hosting/storage.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const adding = () => import('../../crew/forge/managed/add.ts')

export const storageHandlers = ({ crew }: Hosting): Handlers<keyof typeof STORAGE_ROUTES> => ({
  'POST /api/projects': async ({ caller, body }) => (await adding()).newProject(crew, caller, body),
  'POST /api/projects/:id/repositories': async ({ caller, params, body }) =>
    (await adding()).newRepository(crew, caller, params.id, body),
})
