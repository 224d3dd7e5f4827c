import { lstatSync, readlinkSync } from 'node:fs'
import { IS_MAC } from './platform.ts'
import { type Command, runProcess, succeeded } from './process.ts'
import { seatbelt } from './seatbelt.ts'
import type { Env } from './settings.ts'

export type Sandbox = { kind: 'bubblewrap' | 'seatbelt'; executable: string } | { kind: 'none'; reason: string }

export interface Confinement {
  cwd: string
  /** Folders that the command sees, under their own paths. Where two nest, the inner one decides. */
  readable?: string[]
  writable?: string[]
  /** Folders inside those that look empty to the command. */
  hidden?: string[]
  /** Files or folders that the command sees under another path. */
  mounts?: { from: string; to: string; isWritable: boolean }[]
  /** Links that the command sees, without the folders that hold them. */
  links?: { path: string; target: string }[]
  /** A folder that is its `HOME`. With none, what it keeps there ends with it. */
  home?: string
  /**
   * Hosts that it may reach, through a proxy: on ports 80 and 443, or as `NAME:PORT`. `*.example.com` covers
   * subdomains. These and `ports` need `confineWithNetwork`.
   */
  hosts?: string[]
  /** Ports of this machine's loopback that it may reach. */
  ports?: number[]
  /** On macOS, where it shares the machine's loopback: opens all of that but these ports, which others listen on. */
  takenPorts?: number[]
  /** Added to a bare environment. */
  env?: Env
}

export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin'
export const SYSTEM_FOLDERS = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib64', '/var/cache/fontconfig']

function systemMounts(): string[] {
  return SYSTEM_FOLDERS.flatMap((folder) => {
    const stats = lstatSync(folder, { throwIfNoEntry: false })
    if (!stats) return []
    return stats.isSymbolicLink() ? ['--symlink', readlinkSync(folder), folder] : ['--ro-bind', folder, folder]
  })
}

/** The command as it must be started so that it has no network, no secrets and only the folders named. */
export function confine(sandbox: Sandbox, argv: string[], confinement: Confinement): Command {
  const { cwd, home, readable = [], hidden = [] } = confinement
  const writable = [...(confinement.writable ?? []), ...(home ? [home] : [])]
  const env = { PATH: SYSTEM_PATH, LANG: 'C.UTF-8', HOME: home ?? '/tmp', ...confinement.env }
  if (sandbox.kind === 'none') return { argv, cwd, env }
  if (sandbox.kind === 'seatbelt') return seatbelt(sandbox.executable, argv, { ...confinement, writable, env })
  const binds = [
    ...readable.map((path) => ['--ro-bind', path, path]),
    ...writable.map((path) => ['--bind', path, path]),
    ...(confinement.mounts ?? []).map(({ from, to, isWritable }) => [isWritable ? '--bind' : '--ro-bind', from, to]),
    ...(confinement.links ?? []).map(({ path, target }) => ['--symlink', target, path]),
    ...hidden.map((path) => ['--tmpfs', path]),
  ]
  return {
    env,
    argv: [
      sandbox.executable,
      // Root keeps its capabilities unless told otherwise, and could remount a read-only folder.
      ...'--unshare-all --die-with-parent --new-session --cap-drop ALL --dev /dev --proc /proc --tmpfs /tmp'.split(' '),
      ...systemMounts(),
      ...binds.toSorted((a, b) => a.at(-1)!.length - b.at(-1)!.length).flat(),
      '--chdir',
      cwd,
      '--',
      ...argv,
    ],
  }
}

/** Tries the sandbox, because an installed bubblewrap does not work in every container. */
export async function findSandbox(env: Env): Promise<Sandbox> {
  const executable = Bun.which(IS_MAC ? '/usr/bin/sandbox-exec' : 'bwrap', { PATH: env.PATH ?? SYSTEM_PATH })
  if (!executable) return { kind: 'none', reason: `${IS_MAC ? 'sandbox-exec' : 'bubblewrap'} is not installed` }
  const sandbox: Sandbox = { kind: IS_MAC ? 'seatbelt' : 'bubblewrap', executable }
  const trial = await runProcess(confine(sandbox, ['true'], { cwd: '/' }), { timeoutMs: 10_000 })
  return succeeded(trial)
    ? sandbox
    : { kind: 'none', reason: `this system does not allow one (${trial.output.trim()})` }
}
