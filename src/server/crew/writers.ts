import type { WRITERS_ROUTES } from '../../contracts/crew/writers.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const marketing = () => import('../../crew/writers/marketing-settings.ts')
const search = () => import('../../crew/writers/search.ts')

export const writersHandlers = (crew: Crew): Handlers<keyof typeof WRITERS_ROUTES> => ({
  'GET /api/projects/:id/marketing': async ({ params }) => (await marketing()).readMarketing(crew, params.id),
  'PATCH /api/projects/:id/marketing': async ({ params, body }) =>
    (await marketing()).changeMarketing(crew, params.id, body),
  'GET /api/projects/:id/web-search': async ({ params }) => (await search()).readSearch(crew, params.id),
  'PUT /api/projects/:id/web-search': async ({ params, body }) => (await search()).chooseSearch(crew, params.id, body),
  'POST /api/projects/:id/web-search/test': async ({ params, body }) =>
    (await search()).trySearch(crew, params.id, body),
})
