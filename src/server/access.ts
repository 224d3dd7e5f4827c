import type { FastifyInstance, FastifyRequest } from 'fastify'
import { OPERATOR, type Role } from '../contracts/hosting/caller.ts'
import type { Call } from '../hosting/access/check.ts'
import type { Hosting } from '../hosting/hosting.ts'

const checks = () => import('../hosting/access/check.ts')
const veils = () => import('../hosting/access/veils.ts')

interface Admission {
  call: Call
  role: Role | undefined
}

/** Nothing for the operator, for a route that has no caller, and for an address that has no route. */
function callOf({ caller, method, params, routeOptions: { url, config } }: FastifyRequest): Call | undefined {
  if (url === undefined || config.isOpen || config.isPublic || caller.userId === OPERATOR) return undefined
  return { caller, method, pattern: url, id: (params as { id?: string }).id }
}

/** Comes straight after the guard, so that a stranger's body is never read, nor passed on to another node. */
export function checkAccess(app: FastifyInstance, hosting: Hosting): void {
  const admitted = new WeakMap<FastifyRequest, Admission>()
  async function admit(request: FastifyRequest): Promise<Admission | undefined> {
    const call = callOf(request)
    if (!call) return undefined
    const role = await (await checks()).checkRoute(hosting.store.db, call, request.query as object)
    return admitted.set(request, { call, role }).get(request)
  }
  app.addHook('onRequest', async (request) => void (await admit(request)))
  app.addHook('preHandler', async (request) => {
    if (request.method === 'GET') return
    // A body can be held back until its sender has been put out, so both checks are made again now that it is here.
    if (request.caller?.credentialId) await (await checks()).checkCredential(hosting.store.db, request.caller)
    const { call, role } = (await admit(request)) ?? {}
    if (call && request.body) (await checks()).checkFields(call, role, request.body as Record<string, unknown>)
  })
  app.addHook('preSerialization', async (request, { statusCode }, reply) => {
    const { call, role } = admitted.get(request) ?? {}
    return call ? (await veils()).veil(hosting, call, role, { reply, isFailure: statusCode >= 400 }) : reply
  })
}
