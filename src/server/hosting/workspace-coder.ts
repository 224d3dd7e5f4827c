import type { Caller } from '../../contracts/hosting/caller.ts'
import type { WORKSPACE_CODER_ROUTES } from '../../contracts/hosting/workspace-coder.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const offers = () => import('../../hosting/workspaces/coder/offer.ts')
const updates = () => import('../../hosting/workspaces/coder/update.ts')

export function workspaceCoderHandlers(hosting: Hosting): Handlers<keyof typeof WORKSPACE_CODER_ROUTES> {
  const { crew } = hosting
  const coders = async () => hosting.use((await import('../../hosting/workspaces/coder/coders.ts')).openCoders)
  const own = async ({ params, caller }: { params: { id: string }; caller: Caller }) =>
    (await import('../../hosting/workspaces/folder.ts')).workspaceOf(crew, params.id, caller.userId)
  return {
    'GET /api/projects/:id/workspace/coder': async (call) => (await coders()).read(await own(call)),
    'POST /api/projects/:id/workspace/messages': async (call) => (await coders()).say(await own(call), call.body),
    'POST /api/projects/:id/workspace/answers': async (call) => (await coders()).answer(await own(call), call.body),
    'POST /api/projects/:id/workspace/stop': async (call) => (await coders()).stop(await own(call)),
    'POST /api/projects/:id/workspace/update': async (call) => (await updates()).update(crew, await own(call)),
    'POST /api/projects/:id/workspace/offers': async (call) =>
      (await offers()).offer(crew, await own(call), call.body.title),
  }
}
