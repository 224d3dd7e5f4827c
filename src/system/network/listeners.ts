// Who listens on which port, read from the system's own tables. No port is tried.
import { readdir, readFile, readlink } from 'node:fs/promises'
import { isInside } from '../files.ts'
import { IS_MAC } from '../platform.ts'
import { runProcess } from '../process.ts'
import { type Address, LOOPBACK } from './relay.ts'

export interface Listener extends Address {
  pid: number
}

const LISTENING = '0A'
/** The address to dial, by how `/proc/net` and `lsof` write those that take in the loopback. */
const DIALLED: Record<string, string> = {
  '00000000': LOOPBACK,
  '0100007F': LOOPBACK,
  '00000000000000000000000000000000': LOOPBACK,
  '0000000000000000FFFF00000100007F': LOOPBACK,
  '00000000000000000000000001000000': '::1',
  '*': LOOPBACK,
  [LOOPBACK]: LOOPBACK,
  '[::1]': '::1',
}

/** A process may end at any moment, or belong to someone else. */
const orNothing = (): string => ''

/** By inode, in the network that this process is in. */
async function socketsSeenBy(pid: number | 'self'): Promise<Map<string, Address>> {
  const tables = ['tcp', 'tcp6'].map((name) => readFile(`/proc/${pid}/net/${name}`, 'utf8').catch(orNothing))
  const sockets = new Map<string, Address>()
  for (const row of (await Promise.all(tables)).join('\n').split('\n')) {
    const [, address = '', , state, , , , , , inode] = row.trim().split(/\s+/)
    const [host = '', port = ''] = address.split(':')
    if (state === LISTENING && DIALLED[host])
      sockets.set(`socket:[${inode}]`, { host: DIALLED[host], port: Number.parseInt(port, 16) })
  }
  return sockets
}

async function heldBy(pid: number, sockets: Map<string, Address>): Promise<Listener[]> {
  const descriptors = sockets.size > 0 ? await readdir(`/proc/${pid}/fd`).catch(() => []) : []
  const files = await Promise.all(descriptors.map((name) => readlink(`/proc/${pid}/fd/${name}`).catch(orNothing)))
  return files.flatMap((file) => sockets.get(file) ?? []).map((address) => ({ ...address, pid }))
}

async function printedBy(...argv: string[]): Promise<string> {
  const env = { PATH: '/usr/sbin:/usr/bin:/bin', LC_ALL: 'en_US.UTF-8' }
  return (await runProcess({ argv, env }, { timeoutMs: 10_000, tailBytes: 2 ** 24 })).output
}

async function lsof(...selection: string[]): Promise<{ pid: number; name: string }[]> {
  let pid = 0
  return (await printedBy('lsof', '-nPw', '-Fpn', '-a', ...selection)).split('\n').flatMap((line) => {
    if (line.startsWith('p')) pid = Number(line.slice(1))
    return line.startsWith('n') ? [{ pid, name: line.slice(1) }] : []
  })
}

async function listenersByLsof(pids: number[]): Promise<Listener[]> {
  if (pids.length === 0) return []
  return (await lsof('-p', pids.join(','), '-iTCP', '-sTCP:LISTEN')).flatMap(({ pid, name }) => {
    const [, host = '', port] = /^(.*):(\d+)$/.exec(name) ?? []
    return DIALLED[host] ? [{ pid, host: DIALLED[host], port: Number(port) }] : []
  })
}

/** Where these processes listen, each in its own network. */
export async function listenersOf(pids: number[], usesLsof = IS_MAC): Promise<Listener[]> {
  if (usesLsof) return listenersByLsof(pids)
  return (await Promise.all(pids.map(async (pid) => heldBy(pid, await socketsSeenBy(pid))))).flat()
}

/** The listeners in this machine's own network whose working folder is `folder` or lies in it. */
export async function listenersIn(folder: string, usesLsof = IS_MAC): Promise<Listener[]> {
  const processes = usesLsof ? await lsof('-d', 'cwd') : await workingFolders()
  const pids = processes.filter(({ pid, name }) => pid !== process.pid && isInside(name, folder)).map(({ pid }) => pid)
  if (usesLsof || pids.length === 0) return listenersByLsof(pids)
  const sockets = await socketsSeenBy('self')
  return (await Promise.all(pids.map((pid) => heldBy(pid, sockets)))).flat()
}

async function workingFolders(): Promise<{ pid: number; name: string }[]> {
  const pids = (await readdir('/proc')).map(Number).filter(Boolean)
  return Promise.all(pids.map(async (pid) => ({ pid, name: await readlink(`/proc/${pid}/cwd`).catch(orNothing) })))
}

/** In the table that macOS's `netstat` prints, a dot comes before the port. */
export const portsInNetstat = (table: string): number[] => [
  ...new Set(Array.from(table.matchAll(/^tcp\w* +\d+ +\d+ +\S+\.(\d+) +\S+ +LISTEN/gm), (row) => Number(row[1]))),
]

/** The ports that any user's programs listen on, on macOS. */
export const takenPorts = async (): Promise<number[]> => portsInNetstat(await printedBy('netstat', '-an', '-p', 'tcp'))
