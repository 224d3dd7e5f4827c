// The HTTP API, declared once. The daemon's validation and handlers' types, OpenAPI and the page's types come from it.
import { z } from 'zod'
import { CREW_ROUTES } from './api-crew.ts'
import { DEMO_ROUTES } from './api-demo.ts'
import { DESK_ROUTES } from './api-desk.ts'
import { HOSTING_ROUTES } from './api-hosting.ts'
import { BlueprintCard, Build, BuildSummary, Order, AppCard, AppDetail } from './api-make.ts'
import { ORDER_BYTES, RemovedApp, Reply, Shared, ShareOrder } from './api-make.ts'
import { Desktop, MachineState, Setup } from './api-setup.ts'
import { Connection, ConnectionTest } from './connection.ts'
import { Done, Id, Link, Path, type Route } from './route.ts'

const Code = z.object({ code: z.string() })

export const ROUTES = {
  'GET /healthz': { summary: 'Whether the daemon answers', isOpen: true, reply: z.object({ status: z.literal('ok') }) },
  'POST /sign-in': {
    summary: 'Trade a one-time code for a token',
    isOpen: true,
    body: Code,
    reply: z.object({ token: z.string() }),
  },
  'GET /downloads/:code': { summary: 'Fetch a file by its one-time code', isOpen: true, params: Code, reply: 'file' },
  'POST /api/sign-in-links': {
    summary: 'Make an address that signs one browser in',
    isPersonal: true,
    body: z.object({ desktop: Desktop.default({}) }),
    reply: Link,
  },
  'POST /api/quit': { summary: 'Stop the daemon; its builds go on at its next start', reply: Done },

  'GET /api/setup': { summary: 'The model in use, and those on offer', reply: Setup },
  'POST /api/setup/welcomed': { summary: 'End the first run', reply: Done },
  'PUT /api/connection': { summary: 'Test a model, and save it if it works', body: Connection, reply: ConnectionTest },
  'DELETE /api/connection': { summary: 'Forget the saved model and its key', reply: Done },
  'GET /api/machine': { summary: "The doctor's findings and plan", reply: MachineState },
  'POST /api/machine/fix': { summary: 'Start carrying out that plan', reply: Done },

  'GET /api/blueprints': { summary: 'The ready-made apps', reply: z.array(BlueprintCard) },
  'GET /api/builds': { summary: 'Builds under way, unfinished or not yet seen', reply: z.array(BuildSummary) },
  'POST /api/builds': { summary: 'Start making an app', body: Order, maxBytes: ORDER_BYTES, reply: Id },
  'GET /api/builds/:id': { summary: "A build's progress and outcome", params: Id, reply: Build },
  'POST /api/builds/:id/stop': { summary: 'Stop a build, keeping its work', params: Id, reply: Done },
  'POST /api/builds/:id/resume': { summary: 'Answer a build, or try further', params: Id, body: Reply, reply: Done },
  'POST /api/builds/:id/seen': {
    summary: 'Take a delivery, a refusal or a request with no match off the list',
    params: Id,
    reply: Done,
  },
  'DELETE /api/builds/:id': { summary: 'Take an unfinished build off the list', params: Id, reply: Done },

  'GET /api/apps': { summary: 'Every made app, the latest first', reply: z.array(AppCard) },
  'GET /api/apps/:id': { summary: 'An app with its versions', params: Id, reply: AppDetail },
  'DELETE /api/apps/:id': { summary: 'Move an app to the bin', params: Id, reply: Done },
  'GET /api/apps/removed': { summary: 'The apps in the bin, the latest first', reply: z.array(RemovedApp) },
  'POST /api/apps/removed/:id/restore': { summary: 'Bring a removed app back', params: Id, reply: Done },
  'DELETE /api/apps/removed/:id': { summary: 'Delete a removed app, keeping its data', params: Id, reply: Done },
  'GET /api/apps/:id/report': { summary: "An app's report", params: Id, reply: z.object({ markdown: z.string() }) },
  'GET /api/apps/:id/file': {
    summary: "A file of an app's evidence, release or packages",
    params: Id,
    query: Path,
    reply: 'file',
  },
  'POST /api/apps/:id/downloads': {
    summary: 'A one-time address of such a file',
    params: Id,
    body: Path,
    reply: Link,
  },
  'POST /api/apps/:id/open': { summary: 'Start an app', params: Id, reply: Done },
  'POST /api/apps/:id/changes': {
    summary: 'Start changing an app',
    params: Id,
    body: Order,
    maxBytes: ORDER_BYTES,
    reply: Id,
  },
  'POST /api/apps/:id/undo': {
    summary: 'Make another version the app; by default the one before',
    params: Id,
    body: z.object({ version: z.int().min(1).optional() }),
    reply: Done,
  },
  'POST /api/apps/:id/share': { summary: 'Pack an app into one file', params: Id, body: ShareOrder, reply: Shared },

  ...DESK_ROUTES,
  ...CREW_ROUTES,
  ...HOSTING_ROUTES,
  ...DEMO_ROUTES,
} satisfies Record<string, Route>

export const EventsQuery = z.object({ after: z.coerce.number().int().min(0).optional() })
export const Failure = z.object({ message: z.string() })

type Routes = typeof ROUTES
export type RouteKey = keyof Routes
type Parts<Key extends RouteKey> = keyof Routes[Key] & ('params' | 'query' | 'body')

export type ClientInput<Key extends RouteKey> = { [Part in Parts<Key>]: z.input<Routes[Key][Part]> }
export type HandlerInput<Key extends RouteKey> = { [Part in Parts<Key>]: z.output<Routes[Key][Part]> }
export type Output<Key extends RouteKey> = Routes[Key]['reply'] extends z.ZodType<infer Value> ? Value : Blob
