import { type AddressInfo, isIPv6 } from 'node:net'
import { networkInterfaces } from 'node:os'
import type { FastifyInstance } from 'fastify'
import { errorCode, VibeError } from '../contracts/errors.ts'
import type { Reach } from '../system/reach.ts'
import type { Address } from './address.ts'
import { newSecret } from './tickets.ts'

const USUAL_PORT = 7733
/** The addresses that mean every one, with the one that this machine then uses itself. */
const EVERY: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

async function tryPort(app: FastifyInstance, host: string, port: number): Promise<string | undefined> {
  try {
    await app.listen({ host, port })
  } catch (error) {
    if (errorCode(error) === 'EADDRNOTAVAIL') throw new VibeError('usage', `${host} is not an address of this machine.`)
    if (!['EADDRINUSE', 'EACCES'].includes(errorCode(error)!)) throw error
    return undefined
  }
  const own = EVERY[host] ?? host
  return `http://${isIPv6(own) ? `[${own}]` : own}:${(app.server.address() as AddressInfo).port}`
}

export async function listen(app: FastifyInstance, reach: Reach, last: Address | undefined): Promise<Address> {
  const { listenOn, isHosted } = reach
  const port = reach.port ?? (last ? Number(new URL(last.url).port || 80) : USUAL_PORT)
  // A proxy would not find it on another port.
  const mayMove = reach.port === undefined && !isHosted
  const url = (await tryPort(app, listenOn, port)) ?? (mayMove && (await tryPort(app, listenOn, 0)))
  if (!url) throw new VibeError('failed', `Port ${port} is taken, or is not yours to use. Choose another.`)
  // Browsers keep a plain box's token. Whatever answers at an old address can read it, and no page may have a hosted one's.
  return { url, token: url === last?.url && !isHosted ? last.token : newSecret() }
}

/** What links are made of. It never comes from a request, whose sender could choose it. */
export function outsideUrl({ publicUrl, listenOn }: Reach, { url }: Address): string {
  if (publicUrl || !(listenOn in EVERY)) return publicUrl ?? url
  const all = Object.values(networkInterfaces()).flat()
  const outer = all.find((found) => found?.family === 'IPv4' && !found.internal)
  return outer ? `http://${outer.address}:${new URL(url).port}` : url
}
