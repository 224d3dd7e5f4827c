import type { Preview } from '../../../contracts/api-desk.ts'
import { refusal } from '../../../contracts/errors.ts'
import type { Caller } from '../../../contracts/hosting/caller.ts'
import { BACKEND_SOCKET, type Previews } from '../../../contracts/hosting/ide-frame.ts'
import { requireWorktree } from '../../../desk/git/record.ts'
import { findTask } from '../../../desk/records.ts'
import { type Address, dial, LOOPBACK } from '../../../system/network/relay.ts'
import type { Hosting } from '../../hosting.ts'
import type { WorkspaceRow } from '../folder.ts'
import { openIdes } from '../ides.ts'
import { addressOf } from './address.ts'
import { openGrants, type Target } from './grants.ts'

const MAX_SERVERS = 20

export interface Asker {
  caller: Caller
  /** Of the request. */
  host?: string
}

async function offer(hosting: Hosting, { caller, host }: Asker, target: Target): Promise<string> {
  return addressOf(hosting.settings, (await hosting.use(openGrants)).codeFor(caller, target), host ?? 'localhost')
}

export async function previewsOf(hosting: Hosting, asker: Asker, { id, project_id }: WorkspaceRow): Promise<Previews> {
  const ides = await hosting.use(openIdes)
  const backend = await ides.backendOf(id)
  if (!backend) throw refusal('The workspace is asleep.')
  const linkTo = (port: number, address: Address | { path: string }): Promise<string> =>
    offer(hosting, asker, {
      id,
      port,
      projectId: project_id,
      need: 'member',
      // The address outlasts this backend.
      reach: async () => (await ides.backendOf(id))?.reach(address),
      onVisit: () => ides.touch(id),
    })
  const byPort = new Map((await backend.listeners()).map((listener) => [listener.port, listener]))
  const listeners = [...byPort.values()].toSorted((a, b) => a.port - b.port).slice(0, MAX_SERVERS)
  return {
    files: await linkTo(0, { path: BACKEND_SOCKET }),
    servers: await Promise.all(
      listeners.map(async ({ host, port }) => ({ port, url: await linkTo(port, { host, port }) })),
    ),
  }
}

/** A task's dev server has a port on this machine's loopback, which a browser elsewhere cannot reach. */
export async function throughGateway(hosting: Hosting, asker: Asker, id: string, preview: Preview): Promise<Preview> {
  if (!preview.url) return preview
  const task = await findTask(hosting.store, id)
  const { desk } = hosting.crew
  const server = await desk.devServers.of(requireWorktree(desk, task).path)
  const port = Number(new URL(preview.url).port)
  // Once the server has stopped, its port may be anyone's.
  const reach: Target['reach'] = async () => (server.port === port ? dial({ host: LOOPBACK, port }) : undefined)
  return {
    ...preview,
    url: await offer(hosting, asker, { id, port, projectId: task.project_id, need: 'viewer', reach }),
  }
}
