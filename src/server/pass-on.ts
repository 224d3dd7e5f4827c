// Any node takes any request, and passes on those that another has to answer.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { Unavailable } from '../contracts/errors.ts'
import { forward, notAnswering, tunnel } from '../hosting/nodes/forward.ts'
import type { Node } from '../hosting/nodes/node.ts'
import { isLive } from '../hosting/nodes/roll.ts'
import { type Place, placeOf, placeOfProject, placeOfWorkspace, requireFiles } from '../hosting/nodes/routing.ts'
import { dealer } from '../hosting/nodes/seating.ts'
import { hasS3 } from '../hosting/storage/wanted.ts'
import { SIGNATURE } from './guard.ts'

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * Names the node that must answer this route, a WebSocket's too. It is asked after every `onRequest` hook, and only
     * in a cluster. That node gets the request with the same `caller`. Null or undefined means this one.
     */
    nodeOf?(request: FastifyRequest): Promise<string | null | undefined>
  }
}

/** Enough for a tidy handover to go unnoticed. */
const [PATIENCE_MS, LOOK_EVERY_MS] = [1000, 50]

const wasPassed = ({ headers }: FastifyRequest): boolean => SIGNATURE in headers
const closed = (reply: FastifyReply): Promise<unknown> => new Promise((resolve) => reply.raw.once('close', resolve))

async function passTo(
  node: Node,
  name: string,
  request: FastifyRequest,
  reply: FastifyReply,
  body?: string,
): Promise<FastifyReply> {
  const entry = node.entries.find((each) => each.name === name)
  // One hop at most, so that nodes which disagree for a moment make no loop.
  if (!entry || !isLive(entry) || wasPassed(request)) throw notAnswering(name)
  const { method, raw, caller } = request
  // As `fetch` will send it.
  const { pathname, search } = new URL(`http://node${request.url}`)
  const url = (raw.url = pathname + search)
  const target = { name, url: entry.url, headers: { [SIGNATURE]: node.signer.sign(name, { method, url }, { caller }) } }
  if (request.ws) return tunnel(raw, target).then(() => reply.hijack())
  const gone = new AbortController()
  const watch = setInterval(() => node.entries.some((each) => each.name === name && isLive(each)) || gone.abort(), 1000)
  void closed(reply).then(() => (clearInterval(watch), gone.abort()))
  return reply.send(await forward(raw, target, gone.signal, body))
}

async function holderOf(node: Node, seat: string, request: FastifyRequest): Promise<string> {
  for (let waited = 0; waited < PATIENCE_MS; waited += LOOK_EVERY_MS) {
    if (node.tenureOf(seat)) return node.name
    const process = node.entries.find(({ name }) => name === seat)?.holder
    const holder = node.entries.find((entry) => entry.process === process && entry.status === 'up' && isLive(entry))
    if (holder && holder.name !== node.name && !wasPassed(request)) return holder.name
    await Bun.sleep(LOOK_EVERY_MS)
  }
  throw new Unavailable('This project is changing over to another node. Try again in a moment.')
}

export function passOn(app: FastifyInstance, node: Node): void {
  const { db } = node.store
  async function find(request: FastifyRequest): Promise<Place> {
    const { url, config } = request.routeOptions
    if (url === undefined) return undefined
    const own = await placeOfWorkspace(db, url, (request.params as { id?: string }).id, request.caller?.userId)
    if (own) return own
    if (!config.nodeOf) return placeOf(db, request.method, url, (request.params as { id?: string }).id)
    return { node: (await config.nodeOf(request)) ?? node.name }
  }

  app.addHook('preParsing', async (request, reply) => {
    const place = await find(request)
    if (!place) return
    const name = 'node' in place ? place.node : await holderOf(node, place.seat, request)
    const isAway = !node.entries.some((entry) => entry.name === name && isLive(entry))
    if ('node' in place && place.orAny && isAway && hasS3(node.settings)) return
    if (name !== node.name) return void (await passTo(node, name, request, reply))
    if ('node' in place) return
    if (!request.ws) node.tenureOf(place.seat)?.attend(closed(reply))
    await requireFiles(db, name, request.method, request.routeOptions.url!, (request.params as { id: string }).id)
  })

  async function findByBody(request: FastifyRequest): Promise<string | undefined> {
    const {
      method,
      routeOptions: { url },
      body,
      params,
    } = request
    const { folder, remember } = (body ?? {}) as { folder?: string; remember?: boolean }
    // A project is made by the node whose seat it gets, so that its code lands on the right disk.
    if (method === 'POST' && url === '/api/projects' && folder === undefined && !wasPassed(request))
      return (await dealer(node))()
    // An answer that is remembered changes the project's settings.
    const place = url === '/api/inbox/:id' && remember && (await placeOfProject(db, url, (params as { id: string }).id))
    return place && 'seat' in place ? holderOf(node, place.seat, request) : undefined
  }

  app.addHook('preHandler', async (request, reply) => {
    const name = (await findByBody(request)) ?? node.name
    if (name !== node.name) await passTo(node, name, request, reply, JSON.stringify(request.body))
  })
}
