import type { FORGE_ROUTES } from '../../contracts/crew/forge.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const code = () => import('../../crew/forge/code.ts')
const setUp = () => import('../../crew/forge/set-up.ts')
const trial = () => import('../../crew/forge/gitea/trial.ts')
const diffs = () => import('../../crew/forge/gitea/diffs.ts')

export const forgeHandlers = (crew: Crew): Handlers<keyof typeof FORGE_ROUTES> => ({
  'GET /api/projects/:id/forges': async ({ params }) => (await setUp()).listForges(crew, params.id),
  'POST /api/projects/:id/forges/look': async ({ params }) => (await setUp()).lookNow(crew, params.id),
  'GET /api/projects/:id/commits': async ({ params }) => (await code()).recentChanges(crew, params.id),
  'POST /api/repositories/:id/gitea/test': async ({ params, body }) => (await trial()).tryToken(crew, params.id, body),
  'POST /api/repositories/:id/gitea': async ({ params, body }) => (await setUp()).connect(crew, params.id, body),
  'DELETE /api/repositories/:id/gitea': async ({ params }) => (await setUp()).disconnect(crew, params.id),
  'GET /api/reviews/:id/files': async ({ params }) => (await diffs()).readFiles(crew, params.id),
  'GET /api/reviews/:id/diff': async ({ params, query }) => (await diffs()).readDiff(crew, params.id, query.path),
})
