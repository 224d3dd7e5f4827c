import { basename } from 'node:path'
import { NotFound } from '../contracts/errors.ts'
import type { Caller } from '../contracts/hosting/caller.ts'
import type { Crew } from '../crew/crew.ts'
import type { Desk } from '../desk/desk.ts'
import type { Hosting } from '../hosting/hosting.ts'
import type { Node } from '../hosting/nodes/node.ts'
import type { Workshop } from '../make/shelf/workshop.ts'
import { roleIn } from '../store/members.ts'
import type { Address } from './address.ts'
import { crewHandlers } from './crew-handlers.ts'
import { deskHandlers } from './desk-handlers.ts'
import { Downloads } from './downloads.ts'
import type { Handlers, ServedFile } from './handler.ts'
import { hostingHandlers } from './hosting-handlers.ts'
import { signInHandlers } from './hosting/sign-in.ts'

export interface Daemon {
  workshop: Workshop
  desk: Desk
  crew: Crew
  hosting: Hosting
  /** Set on PostgreSQL. */
  node?: Node
  address: Address
  /** Set in the daemon of `vibebox demo`. */
  demo?: { adapt(handlers: Handlers): Handlers }
  quit(): void
}

// Loaded on first use, so that the daemon answers before Make is read from disk.
const apps = () => import('../make/shelf/apps.ts')
const actions = () => import('../make/shelf/actions.ts')
const builds = () => import('../make/shelf/builds.ts')
const gallery = () => import('../make/shelf/gallery.ts')
const orders = () => import('../make/shelf/orders.ts')
const setup = () => import('../make/shelf/setup.ts')

const noDemo = (): Promise<never> => Promise.reject(new NotFound('This VibeBox is not the demo.'))

export function handlersFor(daemon: Daemon): Handlers {
  const { workshop: shop } = daemon
  const downloads = new Downloads(shop.store)
  async function fileOf({ userId }: Caller, id: string, wanted: string): Promise<ServedFile> {
    // A download's address is used later, and with no token.
    if (!(await roleIn(shop.store.db, id, userId))) throw new NotFound('This app is no longer one of yours.')
    return { name: basename(wanted), content: await (await apps()).openFile(shop.store, userId, id, wanted) }
  }
  return {
    'GET /healthz': async () => ({ status: 'ok' }),
    ...signInHandlers(daemon),
    'GET /downloads/:code': async ({ params }) => downloads.take(params.code),
    'POST /api/quit': async () => daemon.quit(),

    'GET /api/setup': async () => (await setup()).readSetup(shop),
    'POST /api/setup/welcomed': async () => (await setup()).endWelcome(shop),
    'PUT /api/connection': async ({ body }) => (await setup()).connect(shop, body),
    'DELETE /api/connection': async () => (await setup()).disconnect(shop),
    'GET /api/machine': () => shop.doctor.state(),
    'POST /api/machine/fix': async () => shop.doctor.fix(),

    'GET /api/blueprints': async () => (await gallery()).GALLERY,
    'GET /api/builds': async ({ caller }) => (await builds()).listBuilds(shop.store, caller.userId),
    'POST /api/builds': async ({ caller, body }) => (await orders()).order(shop, caller, body),
    'GET /api/builds/:id': async ({ params }) => (await builds()).readBuild(shop.store, params.id),
    'POST /api/builds/:id/stop': ({ params }) => shop.queue.stop(params.id),
    'POST /api/builds/:id/resume': async ({ caller, params, body }) =>
      (await orders()).goOn(shop, caller, params.id, body),
    'POST /api/builds/:id/seen': async ({ params }) => (await orders()).markSeen(shop, params.id),
    'DELETE /api/builds/:id': async ({ params }) => (await orders()).clearAway(shop, params.id),

    'GET /api/apps': async ({ caller }) => (await apps()).listApps(shop.store, caller.userId),
    'GET /api/apps/:id': async ({ caller, params }) => (await apps()).readApp(shop.store, caller.userId, params.id),
    'DELETE /api/apps/:id': async ({ params }) => (await actions()).removeProject(shop, params.id),
    'GET /api/apps/removed': async ({ caller }) => (await apps()).listRemoved(shop, caller.userId),
    'POST /api/apps/removed/:id/restore': async ({ params }) => (await actions()).restoreProject(shop, params.id),
    'DELETE /api/apps/removed/:id': async ({ params }) => (await actions()).deleteProject(shop, params.id),
    'GET /api/apps/:id/report': async ({ caller, params }) =>
      (await apps()).readReport(shop.store, caller.userId, params.id),
    'GET /api/apps/:id/file': ({ caller, params, query }) => fileOf(caller, params.id, query.path),
    'POST /api/apps/:id/downloads': async ({ caller, params, body }) => {
      await fileOf(caller, params.id, body.path)
      return downloads.offer(() => fileOf(caller, params.id, body.path))
    },
    'POST /api/apps/:id/open': async ({ params }) => (await actions()).openProject(shop, params.id),
    'POST /api/apps/:id/changes': async ({ caller, params, body }) =>
      (await orders()).order(shop, caller, body, params.id),
    'POST /api/apps/:id/undo': async ({ params, body }) => (await actions()).goBack(shop, params.id, body.version),
    'POST /api/apps/:id/share': async ({ caller, params, body }) =>
      (await actions()).share(shop, caller.userId, params.id, body),

    'GET /api/demo': noDemo,
    'POST /api/demo/outage': noDemo,
    'POST /api/demo/restart': noDemo,

    ...deskHandlers(daemon.hosting, downloads),
    ...crewHandlers(daemon.crew),
    ...hostingHandlers(daemon.hosting),
  }
}
