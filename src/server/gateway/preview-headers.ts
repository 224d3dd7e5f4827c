// Which headers pass between a browser and a preview.
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http'
import { pathBelow } from '../../hosting/workspaces/previews/below-path.ts'

/** What the node that a browser reached knows, and a node behind it would not. */
export interface Arrival {
  /** The preview whose own host was asked. */
  hostsCode?: string
  authorization?: string
  cookie?: string
}

const ALWAYS = { 'referrer-policy': 'no-referrer', 'x-robots-tag': 'noindex', 'cache-control': 'private, no-cache' }
/** A page with no origin is a stranger even to its own modules. */
const NO_ORIGIN = {
  'content-security-policy': 'sandbox allow-scripts allow-forms allow-modals',
  'access-control-allow-origin': 'null',
  'access-control-allow-credentials': 'true',
  'x-content-type-options': 'nosniff',
}
/** The hop's own, and what proxies and nodes add. */
const NOT_SENT =
  /^(connection|keep-alive|upgrade|te|expect|referer|forwarded|via|authorization|cookie|(x-forwarded|x-real|x-auth-request|proxy|cf|tailscale|vibebox)-.*)$/
/** Any other could act on the whole origin, or steer a proxy in front. */
const ANSWERED = /^(content-(type|length|encoding|range|disposition|language)|accept-ranges|etag|last-modified|allow)$/
const ANSWERED_ON_OWN_HOST = /^(set-cookie|vary|access-control-.*|cross-origin-.*|x-(?!accel|sendfile|frame).*)$/

const only = (headers: IncomingHttpHeaders, wanted: (name: string) => boolean): OutgoingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => wanted(name)))

/** `base` is `/` on a preview's own host. */
export const ownHeaders = (base: string): Record<string, string> => ({ ...ALWAYS, ...(base !== '/' && NO_ORIGIN) })

export function headersToServer(
  given: IncomingHttpHeaders,
  arrival: Arrival,
  base: string,
  port: number,
): OutgoingHttpHeaders {
  const { authorization, cookie } = arrival
  // Dev servers refuse a host or an origin that is not their own.
  const host = `localhost:${port}`
  return {
    ...only(given, (name) => !NOT_SENT.test(name)),
    host,
    ...(given.origin && { origin: `http://${host}` }),
    // What a browser sends by itself to the app's host is meant for a proxy in front.
    ...(authorization && (base === '/' || /^Bearer /i.test(authorization)) && { authorization }),
    ...(base === '/' ? cookie && { cookie } : { 'accept-encoding': 'identity' }),
  }
}

export function headersToBrowser(given: IncomingHttpHeaders, base: string): OutgoingHttpHeaders {
  const location = given.location?.replace(/^https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?\//, '/')
  return {
    ...only(given, (name) => ANSWERED.test(name) || (base === '/' && ANSWERED_ON_OWN_HOST.test(name))),
    ...(location && { location: pathBelow(base, location) }),
    ...ownHeaders(base),
  }
}
