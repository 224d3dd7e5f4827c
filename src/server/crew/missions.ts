import type { MISSIONS_ROUTES } from '../../contracts/crew/missions.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const cards = () => import('../../crew/missions/cards.ts')
const chat = () => import('../../crew/chat/messages.ts')
const notes = () => import('../../crew/tools/notes.ts')
const overview = () => import('../../crew/overview/overview.ts')
const specialists = () => import('../../crew/missions/specialists.ts')
const steering = () => import('../../crew/missions/steering.ts')

export const missionsHandlers = (crew: Crew): Handlers<keyof typeof MISSIONS_ROUTES> => ({
  'GET /api/crew': async ({ caller }) => (await overview()).listCards(crew, caller.userId),
  'GET /api/crew/specialists': async () => (await specialists()).listSpecialists(),
  'GET /api/projects/:id/overview': async ({ params }) => (await overview()).readOverview(crew, params.id),

  'POST /api/projects/:id/chat': async ({ params, body }) => (await chat()).receiveMessage(crew, params.id, body),
  'GET /api/projects/:id/chat/state': async ({ params }) => (await chat()).readChatState(crew, params.id),
  'GET /api/chat/:id': async ({ params }) => (await chat()).readExchange(crew, params.id),

  'GET /api/projects/:id/missions': async ({ params, query }) =>
    (await cards()).listMissions(crew, params.id, query.before),
  'GET /api/missions/:id': async ({ params }) => (await cards()).showMission(crew, params.id),
  'POST /api/missions/:id/stop': async ({ params }) => (await steering()).stopMission(crew, params.id),
  'POST /api/missions/:id/retry': async ({ params }) => (await steering()).retryMission(crew, params.id),

  'GET /api/projects/:id/notes': async ({ params, query }) => (await notes()).listNotes(crew, params.id, query),
  'POST /api/projects/:id/notes': async ({ params, body }) => (await notes()).addNote(crew, params.id, body),
  'PATCH /api/notes/:id': async ({ params, body }) => (await notes()).changeNote(crew, params.id, body),
  'DELETE /api/notes/:id': async ({ params }) => (await notes()).deleteNote(crew, params.id),
})
