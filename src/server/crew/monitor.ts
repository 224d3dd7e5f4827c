import type { MONITOR_ROUTES } from '../../contracts/crew/monitor.ts'
import type { Crew } from '../../crew/crew.ts'
import type { Handlers } from '../handler.ts'

const health = () => import('../../crew/monitor/health.ts')
const monitors = () => import('../../crew/monitor/monitors.ts')
const settings = () => import('../../crew/monitor/settings.ts')

export const monitorHandlers = (crew: Crew): Handlers<keyof typeof MONITOR_ROUTES> => ({
  'GET /api/projects/:id/health': async ({ params }) => (await health()).readHealth(crew, params.id),
  'GET /api/projects/:id/health/series': async ({ params, query }) =>
    (await health()).readSeries(crew, params.id, query.range, query.monitor),
  'GET /api/projects/:id/incidents': async ({ params, query }) =>
    (await health()).listIncidents(crew, params.id, query.before),
  'GET /api/projects/:id/monitoring': async ({ params }) => (await settings()).MONITORING.read(crew, params.id),
  'PATCH /api/projects/:id/monitoring': async ({ params, body }) =>
    (await settings()).changeMonitoring(crew, params.id, body),
  'POST /api/projects/:id/monitors': async ({ params, body }) => (await monitors()).addMonitor(crew, params.id, body),
  'PATCH /api/monitors/:id': async ({ params, body }) => (await monitors()).changeMonitor(crew, params.id, body),
  'DELETE /api/monitors/:id': async ({ params }) => (await monitors()).removeMonitor(crew, params.id),
  'POST /api/monitors/:id/check': async ({ params }) => (await monitors()).checkNow(crew, params.id),
})
