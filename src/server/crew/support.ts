import type { SUPPORT_ROUTES } from '../../contracts/crew/support.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const tickets = () => import('../../crew/support/tickets.ts')
const replies = () => import('../../crew/support/replies.ts')
const setup = () => import('../../crew/support/setup.ts')

export const supportHandlers = (crew: Crew): Handlers<keyof typeof SUPPORT_ROUTES> => ({
  'GET /api/projects/:id/tickets': async ({ params, query }) => (await tickets()).listTickets(crew, params.id, query),
  'GET /api/tickets/:id': async ({ params }) => (await tickets()).showTicket(crew, params.id),
  'POST /api/tickets/:id/replies': async ({ params, body }) => (await replies()).replyByHand(crew, params.id, body),
  'POST /api/tickets/:id/draft': async ({ params }) => (await tickets()).askForDraft(crew, params.id),
  'PATCH /api/tickets/:id': async ({ params, body }) => (await tickets()).setStatus(crew, params.id, body.status),
  'DELETE /api/tickets/:id': async ({ params }) => (await tickets()).deleteTicket(crew, params.id),
  'POST /api/ticket-messages/:id/send': async ({ params }) => (await replies()).sendKept(crew, params.id),

  'GET /api/projects/:id/support': async ({ params }) => (await setup()).readSetup(crew, params.id),
  'PATCH /api/projects/:id/support': async ({ params, body }) => (await setup()).changeDoor(crew, params.id, body),
  'POST /api/projects/:id/support/key': async ({ params }) => (await setup()).renewKey(crew, params.id),
  'PUT /api/projects/:id/support/smtp': async ({ params, body }) => (await setup()).setSmtp(crew, params.id, body),
  'DELETE /api/projects/:id/support/smtp': async ({ params }) => (await setup()).forgetSmtp(crew, params.id),
  'PUT /api/projects/:id/support/imap': async ({ params, body }) => (await setup()).setImap(crew, params.id, body),
  'DELETE /api/projects/:id/support/imap': async ({ params }) => (await setup()).forgetImap(crew, params.id),
  'POST /api/projects/:id/support/test': async ({ params, body }) =>
    (await setup()).tryPart(crew, params.id, body.part),
})
