import type { Source, STORAGE_ROUTES } from '../../contracts/hosting/storage.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

/** A repository that VibeBox keeps needs the part that tidies up after it. */
async function adding(hosting: Hosting, { folder }: Source): Promise<typeof import('../../crew/forge/managed/add.ts')> {
  if (!folder) await hosting.use((await import('../../hosting/storage/storage.ts')).openStorage)
  return import('../../crew/forge/managed/add.ts')
}

export const storageHandlers = (hosting: Hosting): Handlers<keyof typeof STORAGE_ROUTES> => ({
  'POST /api/projects': async ({ caller, body }) =>
    (await adding(hosting, body)).newProject(hosting.crew, caller, body),
  'POST /api/projects/:id/repositories': async ({ caller, params, body }) =>
    (await adding(hosting, body)).newRepository(hosting.crew, caller, params.id, body),
})
