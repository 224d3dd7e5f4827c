import type { FastifyInstance } from 'fastify'
import { errorCode, VibeError } from '../contracts/errors.ts'
import { Crew } from '../crew/crew.ts'
import { Desk } from '../desk/desk.ts'
import { Hosting } from '../hosting/hosting.ts'
import { Workshop } from '../make/shelf/workshop.ts'
import { settleSecrets } from '../store/secrets/secrets.ts'
import { openStore } from '../store/store.ts'
import type { Settings } from '../system/settings.ts'
import { type Address, claimHome } from './address.ts'
import { createApp } from './app.ts'
import type { Daemon } from './handlers.ts'
import { newSecret } from './tickets.ts'

const USUAL_PORT = 7733

export interface ServeOptions {
  /** By default the last daemon's, or failing that any. */
  port?: number
  signal: AbortSignal
  demo?: Daemon['demo']
  onReady(address: Address): void
}

async function tryPort(app: FastifyInstance, port: number): Promise<string | undefined> {
  return app.listen({ host: '127.0.0.1', port }).catch((error) => {
    if (!['EADDRINUSE', 'EACCES'].includes(errorCode(error)!)) throw error
    return undefined
  })
}

async function listen(app: FastifyInstance, wanted: number | undefined, last: Address | undefined): Promise<Address> {
  const usual = last ? Number(new URL(last.url).port) : USUAL_PORT
  const url = (await tryPort(app, wanted ?? usual)) ?? (wanted === undefined && (await tryPort(app, 0)))
  if (!url) throw new VibeError('failed', `Port ${wanted} is taken, or is not yours to use. Choose another.`)
  // Browsers keep the token for the old address, and whatever answers there now can read it.
  return { url, token: url === last?.url ? last.token : newSecret() }
}

/** Runs the home's daemon until the signal fires or a client asks it to quit. */
export async function serve(settings: Settings, { port, signal, demo, onReady }: ServeOptions): Promise<void> {
  using claim = await claimHome(settings.home)
  if (!claim) throw new VibeError('refused', `VibeBox is already running for ${settings.home}. To end it: vibebox stop`)
  await using store = await openStore(settings)
  settings = { ...settings, secrets: await settleSecrets(settings, store.db) }
  const { promise: ended, resolve: end } = Promise.withResolvers<unknown>()
  signal.addEventListener('abort', end)
  const workshop = new Workshop(settings, store)
  const desk = new Desk(settings, store)
  const crew = new Crew(desk, workshop)
  const hosting = new Hosting(crew)
  // The pause lets the answer to "quit" leave first.
  const daemon: Daemon = {
    workshop,
    desk,
    crew,
    hosting,
    demo,
    address: { url: '', token: newSecret() },
    quit: () => setTimeout(end, 50),
  }
  const app = await createApp(daemon)
  try {
    daemon.address = await listen(app, port, claim.last)
    await Promise.all([workshop.open(), desk.open()])
    await crew.open(daemon.address.url)
    await hosting.open()
    claim.announce(daemon.address)
    onReady(daemon.address)
    if (!signal.aborted) await ended
  } finally {
    await Promise.all([hosting.close(), workshop.close(), crew.close(), desk.close(), app.close()])
  }
}
