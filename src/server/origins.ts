import { isIP } from 'node:net'
import type { Reach } from '../system/reach.ts'

/** Any port, for the sake of a tunnel. A name that someone else can point at this machine is not among them. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/
/** Names that no outsider can register: a container's, or one on the local network. */
const INNER_NAME = /^[\w-]+(\.(local|internal))?$/

/** Whether a request is for this VibeBox, and from one of its own pages or from no page at all. */
export function isOwn({ isHosted, publicUrl }: Reach, host: string, origin: string | undefined): boolean {
  const isPlain = origin === undefined || origin === `http://${host}`
  if (!isHosted) return LOOPBACK_HOST.test(host) && isPlain
  const name = URL.parse(`http://${host}`)?.hostname ?? ''
  // Proxies, health checks and other nodes may name the machine in their own way.
  if (isIP(name.replace(/^\[|\]$/g, '')) || INNER_NAME.test(name)) return isPlain || origin === publicUrl
  return name === URL.parse(publicUrl ?? '')?.hostname && (origin === undefined || origin === publicUrl)
}
