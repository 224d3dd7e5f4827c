import type { FastifyRequest } from 'fastify'

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * Names the node that must answer this route, a WebSocket's too. It is asked after every `onRequest` hook, and only
     * in a cluster. That node gets the request with the same `caller`. Null or undefined means this one.
     */
    nodeOf?(request: FastifyRequest): Promise<string | null | undefined>
  }
}
