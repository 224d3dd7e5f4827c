import type { FastifyInstance } from 'fastify'
import type { Metrics } from '../hosting/health/metrics.ts'
import type { Hosting } from '../hosting/hosting.ts'

/** For a load balancer and for Prometheus. Their code is loaded by their first call. */
export function serveHealth(app: FastifyInstance, hosting: Hosting): void {
  let metrics: Metrics | undefined
  app.addHook('onResponse', ({ method, routeOptions: { url } }, { statusCode, elapsedTime }, done) => {
    metrics?.observe(url ? `${method} ${url}` : 'none', statusCode, elapsedTime / 1000)
    done()
  })
  app.get('/readyz', { config: { isOpen: true }, schema: { hide: true } }, async (_, reply) => {
    const readiness = await hosting.use((await import('../hosting/health/readiness.ts')).openReadiness)
    const failing = await readiness.failing()
    return reply
      .code(failing.length > 0 ? 503 : 200)
      .send({ status: failing.length > 0 ? 'unready' : 'ready', failing })
  })
  app.get('/metrics', { schema: { hide: true } }, async (_, reply) => {
    metrics = await hosting.use((await import('../hosting/health/metrics.ts')).openMetrics)
    const { type, text } = await metrics.render()
    return reply.type(type).send(text)
  })
}
