import type { Caller } from '../../contracts/hosting/caller.ts'
import type { IDE_ROUTES } from '../../contracts/hosting/ide.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export function ideHandlers(hosting: Hosting): Handlers<keyof typeof IDE_ROUTES> {
  const ides = async () => hosting.use((await import('../../hosting/workspaces/ides.ts')).openIdes)
  const offers = () => import('../../hosting/workspaces/previews/offers.ts')
  const own = async ({ params, caller }: { params: { id: string }; caller: Caller }) =>
    (await import('../../hosting/workspaces/folder.ts')).workspaceOf(hosting.crew, params.id, caller.userId)
  return {
    'GET /api/projects/:id/workspace': async (call) => (await ides()).read(await own(call)),
    'POST /api/projects/:id/workspace/wake': async (call) => (await ides()).wake(await own(call)),
    'POST /api/projects/:id/workspace/sleep': async (call) => (await ides()).sleep((await own(call)).id),
    'GET /api/projects/:id/workspace/previews': async (call) =>
      (await offers()).previewsOf(hosting, call, await own(call)),
  }
}
