import type { CORE_ROUTES } from '../../contracts/crew/core.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const reviews = () => import('../../crew/reviews.ts')
const settings = () => import('../../crew/settings.ts')
const timeline = () => import('../../crew/timeline.ts')

export const coreHandlers = (crew: Crew): Handlers<keyof typeof CORE_ROUTES> => ({
  'GET /api/projects/:id/crew': async ({ params }) => (await settings()).GENERAL.read(crew, params.id),
  'PATCH /api/projects/:id/crew': async ({ params, body }) => {
    await (await settings()).GENERAL.change(crew, params.id, body)
    if (body.dailyCostUsd) await (await import('../../crew/missions/steering.ts')).wakePaused(crew, params.id)
  },
  'GET /api/projects/:id/timeline': async ({ params, query }) => (await timeline()).listMoments(crew, params.id, query),
  'GET /api/projects/:id/chat': async ({ params, query }) =>
    (await timeline()).listMoments(crew, params.id, { ...query, isChat: true }),
  'GET /api/projects/:id/reviews': async ({ params, query }) =>
    (await reviews()).listDecided(crew, params.id, query.before),
  'GET /api/reviews': async ({ caller, query }) => (await reviews()).listPending(crew, caller.userId, query.project),
  'GET /api/reviews/:id': async ({ params }) => (await reviews()).showReview(crew, params.id),
  'POST /api/reviews/:id': async ({ params, body }) => (await reviews()).decideReview(crew, params.id, body),
})
