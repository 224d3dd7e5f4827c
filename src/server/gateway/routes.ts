// The IDE's files and socket, and previews. None is JSON, and each loads its code at its first use.
import type { IncomingMessage } from 'node:http'
import type { FastifyInstance, FastifyRequest } from 'fastify'
import { Id } from '../../contracts/route.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import { CODE, codeInHost } from '../../hosting/workspaces/previews/address.ts'
import type { Settings } from '../../system/settings.ts'

export type Call = FastifyRequest<{ Params: Record<'id' | 'version' | 'code' | '*', string> }>

/** Whatever is asked of a preview's own host is that preview's to answer. */
export function previewUrl(settings: Settings, { headers, url = '/' }: IncomingMessage): string {
  const code = codeInHost(settings, headers.host)
  return !code || url.startsWith(`/preview/${code}/`) ? url : `/preview/${code}${url}`
}

export async function serveGateway(app: FastifyInstance, hosting: Hosting): Promise<void> {
  const { db } = hosting.store
  const nodeOf = async (table: 'workspaces' | 'tasks', id = ''): Promise<string | null | undefined> =>
    (await db.selectFrom(table).select('node').where('id', '=', id).executeTakeFirst())?.node
  const paramsOf = (request: FastifyRequest): Call['params'] => (request as Call).params
  // A body is passed on as it arrives.
  app.removeAllContentTypeParsers()
  app.addContentTypeParser('*', (_request, _body, done) => done(null))

  app.get('/theia/:id/:version/*', {
    schema: { hide: true },
    // Only a node that has workspaces has built the IDE.
    config: { isOpen: true, nodeOf: (request) => nodeOf('workspaces', paramsOf(request).id.replaceAll('\0', '')) },
    handler: async (request: Call, reply) => (await import('./frontend.ts')).serveFrontend(hosting, request, reply),
  })
  // These two answer before their handlers, in whose place the WebSocket plug-in would take a socket for itself.
  app.get('/api/projects/:id/workspace/socket', {
    schema: { params: Id, summary: "WebSocket: Theia's own protocol, to your workspace while it is awake" },
    preHandler: async (request: Call, reply) => (await import('./socket.ts')).serveSocket(hosting, request, reply),
    handler() {},
  })
  app.all('/preview/:code/*', {
    schema: { hide: true },
    config: {
      isPublic: true,
      async nodeOf(request) {
        const id = CODE.exec(paramsOf(request).code)?.[1]
        return (await nodeOf('workspaces', id)) ?? nodeOf('tasks', id)
      },
    },
    onRequest: async (request: Call, reply) => (await import('./preview.ts')).receive(hosting, request, reply),
    preHandler: async (request: Call, reply) => (await import('./preview.ts')).servePreview(hosting, request, reply),
    handler() {},
  })
}
