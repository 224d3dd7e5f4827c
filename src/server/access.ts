import type { FastifyInstance, FastifyRequest } from 'fastify'
import { OPERATOR } from '../contracts/hosting/caller.ts'
import type { Call } from '../hosting/access/check.ts'
import type { Store } from '../store/store.ts'

const checks = () => import('../hosting/access/check.ts')

/** Nothing for the operator, for a route that has no caller, and for an address that has no route. */
function callOf({ caller, method, params, routeOptions: { url, config } }: FastifyRequest): Call | undefined {
  if (url === undefined || config.isOpen || config.isPublic || caller.userId === OPERATOR) return undefined
  return { caller, method, pattern: url, id: (params as { id?: string }).id }
}

/** Comes straight after the guard, so that a stranger's body is never read, nor passed on to another node. */
export function checkAccess(app: FastifyInstance, { db }: Store): void {
  app.addHook('onRequest', async (request) => {
    const call = callOf(request)
    if (call) await (await checks()).checkRoute(db, call, request.query as object)
  })
  app.addHook('preHandler', async (request) => {
    const call = callOf(request)
    if (call && request.body) await (await checks()).checkFields(db, call, request.body as Record<string, unknown>)
  })
}
