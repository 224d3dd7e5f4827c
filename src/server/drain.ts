import type { FastifyInstance } from 'fastify'
import { fired } from '../store/cluster.ts'
import type { Daemon } from './handlers.ts'

/** Gives the function that lets requests and short jobs finish, within a bound, and gives up the seats. */
export function drainerOf(app: FastifyInstance, { hosting, crew, node }: Daemon): () => Promise<void> {
  const open = new Set<Promise<unknown>>()
  app.server.on('request', (_, response) => {
    const answered: Promise<unknown> = new Promise((end) => response.once('close', end)).then(() =>
      open.delete(answered),
    )
    open.add(answered)
  })
  return async () => {
    hosting.isDraining = true
    const cutOff = AbortSignal.timeout(hosting.settings.drainMs)
    await (node ? node.drain() : crew.close(cutOff))
    await Promise.race([Promise.all(open), fired(cutOff)])
  }
}
