import { lstatSync, readlinkSync } from 'node:fs'
import { refusal } from '../contracts/errors.ts'
import { FENCED_FINISH, fencedEtc, foldersToHide, limited, type SandboxFence, scratchAt } from './fenced-view.ts'
import { realPath } from './files.ts'
import { IS_MAC } from './platform.ts'
import { type Command, runProcess, succeeded } from './process.ts'
import { seatbelt } from './seatbelt.ts'
import { type Env, INSTALL_DIR, type Settings } from './settings.ts'

export type Sandbox =
  | { kind: 'bubblewrap' | 'seatbelt'; executable: string; fence?: SandboxFence }
  | { kind: 'none'; reason: string }

export const isFenced = (sandbox: Sandbox): boolean => sandbox.kind !== 'none' && sandbox.fence !== undefined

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

/** Bubblewrap itself would obey these, and load a library of the command's choice outside the sandbox. */
const LOADER_VARIABLE = /^(LD_|MALLOC_|GCONV_PATH$|GLIBC_TUNABLES$|LOCPATH$|NLSPATH$)/

function systemMounts(isFenced: boolean): string[] {
  return SYSTEM_FOLDERS.flatMap((folder) => {
    if (isFenced && folder === '/etc') return fencedEtc()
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
  const { fence } = sandbox
  const emptied = [...hidden, ...(fence ? foldersToHide(fence, [...SYSTEM_FOLDERS, ...readable, ...writable]) : [])]
  const empty = (path: string): string[] => (fence ? scratchAt(path) : ['--tmpfs', path])
  const loaders = Object.entries(env).filter(([name, value]) => LOADER_VARIABLE.test(name) && value !== undefined)
  const inner = loaders.length > 0 ? ['/usr/bin/env', ...loaders.map((entry) => entry.join('=')), ...argv] : argv
  const binds = [
    ...readable.map((path) => ['--ro-bind', path, path]),
    ...writable.map((path) => ['--bind', path, path]),
    ...(confinement.mounts ?? []).map(({ from, to, isWritable }) => [isWritable ? '--bind' : '--ro-bind', from, to]),
    ...(confinement.links ?? []).map(({ path, target }) => ['--symlink', target, path]),
    ...emptied.map(empty),
  ]
  return {
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !LOADER_VARIABLE.test(name))),
    argv: [
      sandbox.executable,
      // Root keeps its capabilities unless told otherwise, and could remount a read-only folder.
      ...'--unshare-all --die-with-parent --new-session --cap-drop ALL --dev /dev --proc /proc'.split(' '),
      ...empty('/tmp'),
      ...systemMounts(fence !== undefined),
      ...binds.toSorted((a, b) => a.at(-1)!.length - b.at(-1)!.length).flat(),
      ...(fence ? FENCED_FINISH : []),
      '--chdir',
      cwd,
      '--',
      ...(fence ? limited(inner) : inner),
    ],
  }
}

/** Tries the sandbox, because an installed bubblewrap does not work in every container. */
export async function findSandbox(env: Env, fence?: SandboxFence): Promise<Sandbox> {
  const executable = Bun.which(IS_MAC ? '/usr/bin/sandbox-exec' : 'bwrap', { PATH: env.PATH ?? SYSTEM_PATH })
  if (!executable) return { kind: 'none', reason: `${IS_MAC ? 'sandbox-exec' : 'bubblewrap'} is not installed` }
  const sandbox: Sandbox = { kind: IS_MAC ? 'seatbelt' : 'bubblewrap', executable, ...(fence && { fence }) }
  const trial = await runProcess(confine(sandbox, ['true'], { cwd: '/' }), { timeoutMs: 10_000 })
  return succeeded(trial)
    ? sandbox
    : { kind: 'none', reason: `this system does not allow one (${trial.output.trim()})` }
}

/** The sandbox for work with these settings. Fenced work is refused where there is none, whatever anyone approves. */
export async function sandboxFor({ env, isFenced, home, workspace }: Settings): Promise<Sandbox> {
  if (!isFenced) return findSandbox(env)
  const privateFolders = [home, workspace, INSTALL_DIR].map((folder) => realPath(folder))
  const sandbox: Sandbox = IS_MAC
    ? { kind: 'none', reason: "the one of macOS shares this machine's network" }
    : await findSandbox(env, { allowedHosts: env.VIBEBOX_ALLOW_HOSTS, privateFolders })
  if (sandbox.kind !== 'none') return sandbox
  throw refusal(
    `Shared work runs only in a sandbox, and there is none, because ${sandbox.reason}. Whoever runs this VibeBox can mend that.`,
  )
}
