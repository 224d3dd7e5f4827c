import type { FastifyInstance } from 'fastify'
import { loadBundle } from './bundle.ts'

/** The web app holds no data, so it needs no token. Any address that is not a file of it is one of its screens. */
export function servePages(app: FastifyInstance, cacheDir: string, isDemo: boolean): void {
  let bundle: Promise<Map<string, Buffer>> | undefined
  const options = { config: { isOpen: true }, schema: { hide: true } }
  app.get<{ Params: { '*': string } }>('/*', options, async ({ params }, reply) => {
    bundle ??= loadBundle(cacheDir).catch((error) => {
      bundle = undefined
      throw error
    })
    const isAsset = params['*'].startsWith('assets/')
    const path = isAsset ? `/${params['*']}` : '/index.html'
    const content = (await bundle).get(path)
    if (!content) return reply.callNotFound()
    // An asset's name holds a hash of its content.
    if (isAsset) reply.header('cache-control', 'max-age=31536000, immutable')
    const marked = isDemo && !isAsset ? String(content).replace('<html', '<html data-demo') : content
    return reply.type(Bun.file(path).type).send(marked)
  })
}
