import { setTimeout as sleep } from 'node:timers/promises'
import { type ConfinedService, inBash, startInWorkspace } from '../../agent/tools/command.ts'
import { listenersOf } from '../../system/network/listeners.ts'
import { type Address, LOOPBACK, openDoor } from '../../system/network/relay.ts'
import { descendants } from '../../system/process-tree.ts'
import type { Site } from '../assignment.ts'
import { Rank, rankOf } from './answers.ts'

export const START_SECONDS = 180
/** After an API has answered, how long a page may take to turn up beside it. */
const LATE_PAGE_MS = 30_000
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [20, 500]

async function freePort(): Promise<number> {
  const door = await openDoor({ host: LOOPBACK, port: 0 }, () => {})
  door.close()
  return door.port
}

/** Starts the dev command. In a network of its own it can have the port by which it is known outside. */
export async function launch({ workspace, repository }: Site, publicPort: number): Promise<ConfinedService> {
  const PORT = String(workspace.sandbox.kind === 'bubblewrap' ? publicPort : await freePort())
  const reach = { ...workspace.reach, env: { ...workspace.reach?.env, PORT, BROWSER: 'none' } }
  return startInWorkspace({ ...workspace, reach }, inBash(repository.devCommand), { serves: true })
}

/** Reports each address of the service that is better than the last, until one gives a page or time is up. */
export async function watchPorts(service: ConfinedService, found: (address: Address) => void): Promise<void> {
  const watch = new AbortController()
  void service.ended.then(() => watch.abort())
  const asked = new Set<number>()
  let [best, deadline] = [Rank.silent, Date.now() + START_SECONDS * 1000]
  async function ask(address: Address): Promise<void> {
    asked.add(address.port)
    const rank = await rankOf(address, service.reach, START_SECONDS * 1000)
    if (rank === Rank.silent) asked.delete(address.port)
    if (rank <= best || watch.signal.aborted) return
    ;[best, deadline] = [rank, Date.now() + LATE_PAGE_MS]
    found(address)
    if (rank === Rank.page) watch.abort()
  }
  for (let pause = FIRST_PAUSE_MS; !watch.signal.aborted && Date.now() < deadline; pause *= 1.2) {
    await sleep(Math.min(pause, LONGEST_PAUSE_MS), undefined, { signal: watch.signal }).catch(() => {})
    const listeners = service.pid ? await listenersOf([service.pid, ...descendants(service.pid)]) : []
    for (const { host, port } of listeners)
      if (!asked.has(port) && !service.ports.includes(port)) void ask({ host, port })
  }
  watch.abort()
}
