import { createHash, timingSafeEqual } from 'node:crypto'
import type { FastifyInstance, FastifyRequest } from 'fastify'
import { TOKEN_PROTOCOL } from '../contracts/api-socket.ts'
import { type Caller, OPERATOR } from '../contracts/hosting/caller.ts'

declare module 'fastify' {
  interface FastifyRequest {
    /** Not set on an open or public route. */
    caller: Caller
  }
  interface FastifyContextConfig {
    /** Needs no token. Every other route does, as does an address that has no route. */
    isOpen?: boolean
    /** Is for the outside, under any host name, and checks its callers by itself. */
    isPublic?: boolean
  }
}

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  // A dev server's preview. It has another port, and so no way into this page.
  'frame-src http://127.0.0.1:*',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
]
const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
}
/** Any port, for the sake of a tunnel. A name that someone else can point at this machine is not among them. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

function tokenOf({ headers }: FastifyRequest): string {
  const offered = headers['sec-websocket-protocol']?.split(/\s*,\s*/).find((name) => name.startsWith(TOKEN_PROTOCOL))
  return /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1] ?? offered?.slice(TOKEN_PROTOCOL.length) ?? ''
}

/** Closes the daemon to other websites and other users. There is no cookie: it would go to every port of the host. */
export function guard(app: FastifyInstance, token: () => string): void {
  app.addHook('onRequest', async (request, reply) => {
    reply.headers(HEADERS)
    if (request.routeOptions.config.isPublic) return
    const { host = '', origin } = request.headers
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`))
      return reply.code(403).send({ message: 'VibeBox answers only its own pages on this computer.' })
    if (request.routeOptions.config.isOpen) return
    if (!timingSafeEqual(digest(tokenOf(request)), digest(token())))
      return reply.code(401).header('www-authenticate', 'Bearer').send({ message: 'You are not signed in.' })
    request.caller = { userId: OPERATOR, via: 'machine' }
  })
}
