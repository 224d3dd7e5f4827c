import { randomBytes } from 'node:crypto'
import { isIPv6 } from 'node:net'
import { refusal, VibeError } from '../../contracts/errors.ts'
import { NodeName } from '../../contracts/hosting/nodes.ts'
import { keptName, nameFile } from '../../store/store.ts'
import { writeAtomic } from '../../system/files.ts'
import { parseOrigin } from '../../system/reach.ts'
import type { Settings } from '../../system/settings.ts'

/** The name stays with the home, since it stands for that disk. */
export function nameOf({ env, home }: Settings): string {
  const name = env.VIBEBOX_NODE || keptName(home) || `node-${randomBytes(3).toString('hex')}`
  if (!NodeName.safeParse(name).success)
    throw new VibeError(
      'usage',
      `A node's name is up to 63 letters, digits, dots, dashes and underscores, not "${name}".`,
    )
  return name
}

export const keepName = ({ home }: Settings, name: string): void => writeAtomic(nameFile(home), `${name}\n`)

/** Under another name it would wait for its own files. */
export function requireOwnHome({ home }: Settings, name: string, nodes: { name: string }[]): void {
  const kept = keptName(home)
  if (kept !== name && nodes.some((node) => node.name === kept))
    throw refusal(
      `${home} is the home of node ${kept}. Keep that name, or give node ${name} a VIBEBOX_HOME of its own.`,
    )
}

/** A node that listens on every address is reached at the one by which it reaches the database. */
export function urlOf({ env, listenOn }: Settings, port: string, outgoing: string | undefined): string {
  if (env.VIBEBOX_NODE_URL) return parseOrigin(env.VIBEBOX_NODE_URL, 'VIBEBOX_NODE_URL')
  const host = ['0.0.0.0', '::'].includes(listenOn) ? (outgoing ?? '127.0.0.1') : listenOn
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`).origin
}
