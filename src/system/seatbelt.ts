// The sandbox on macOS. It has no mounts and no network of its own, so the same confinement is given as rules.
import { mkdirSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Command } from './process.ts'
import type { Confinement } from './sandbox.ts'

const SYSTEM_FOLDERS =
  `/usr /bin /sbin /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple
  /Library/Developer /Library/Fonts /Library/Frameworks /Library/Java /Library/Preferences /Applications /private/etc
  /private/var/db/timezone /private/var/db/dyld /private/var/select`.split(/\s+/)
const DEVICES = ['null', 'zero', 'random', 'urandom', 'dtracehelper', 'stdin', 'stdout', 'stderr']
/** Users, logs, certificates, file events and fonts. Neither the keychain nor the opening of applications is among them. */
const SERVICES =
  `system.opendirectoryd.libinfo system.opendirectoryd.membership system.notification_center system.logger
  logd bsd.dirhelper trustd.agent FSEvents fonts FontObjectsServer`.split(/\s+/)

const quoted = (text: string): string => `"${text.replaceAll(/["\\]/g, '\\$&')}"`
const below = (path: string): string => `(subpath ${quoted(path)})`

/** Of the rules that match, the last decides. So the inner folder comes after the outer. */
function fileRules({ readable = [], writable = [], hidden = [], mounts = [] }: Confinement): string[] {
  const read = (path: string): string => `(allow file-read* ${below(path)}) (deny file-write* ${below(path)})`
  // Like a mount point, the folder itself cannot be moved or replaced.
  const write = (path: string): string =>
    `(allow file-read* file-write* ${below(path)}) (deny file-write-unlink (literal ${quoted(path)}))`
  const hide = (path: string): string => `(deny file-read* file-write* ${below(path)})`
  const places = [
    ...[...SYSTEM_FOLDERS, ...readable].map((path) => ({ path, rule: read })),
    ...writable.map((path) => ({ path, rule: write })),
    // Nothing can be shown under another path. What such a mount would cover is read-only.
    ...mounts.map(({ from, isWritable }) => ({ path: from, rule: isWritable ? write : read })),
    ...mounts.filter(({ from, to }) => from !== to).map(({ to }) => ({ path: to, rule: read })),
    ...hidden.map((path) => ({ path, rule: hide })),
  ]
  return places.toSorted((a, b) => a.path.length - b.path.length).map(({ path, rule }) => rule(path))
}

function networkRules({ ports = [], takenPorts, writable = [] }: Confinement): string[] {
  const dial = (port: number | '*'): string => `network-outbound (remote ip "localhost:${port}")`
  const ownServers = takenPorts && [
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    `(allow ${dial('*')})`,
    ...takenPorts.map((port) => `(deny ${dial(port)})`),
  ]
  return [
    ...writable.map((path) => `(allow network-bind network-inbound network-outbound ${below(path)})`),
    ...(ownServers ?? []),
    ...ports.map((port) => `(allow ${dial(port)})`),
  ]
}

export function seatbeltProfile(confinement: Confinement): string {
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm)',
    '(allow signal process-info* (target same-sandbox))',
    `(allow mach-lookup ${SERVICES.map((name) => `(global-name "com.apple.${name}")`).join(' ')})`,
    // Chromium's processes find one another by such names.
    '(allow mach-register mach-lookup (global-name-regex #"^(org\\.chromium|com\\.google\\.Chrome)\\..*MachPortRendezvousServer"))',
    // Following a path needs this for each folder on the way. It gives neither content nor listings.
    '(allow file-read-metadata)',
    '(allow file-read-data (literal "/"))',
    `(allow file-read* file-write-data file-ioctl (subpath "/dev/fd") ${DEVICES.map((name) => `(literal "/dev/${name}")`).join(' ')})`,
    ...fileRules(confinement),
    ...networkRules(confinement),
  ].join('\n')
}

export function seatbelt(executable: string, argv: string[], confinement: Confinement): Command {
  const { cwd, home, writable = [] } = confinement
  // The machine's own temporary folders hold other programs' files and sockets.
  const temporary = join(realpathSync(tmpdir()), 'vibebox', Bun.hash(home ?? cwd).toString(36))
  mkdirSync(temporary, { recursive: true, mode: 0o700 })
  const profile = seatbeltProfile({ ...confinement, writable: [...writable, temporary] })
  const env = { ...confinement.env, HOME: home ?? temporary, TMPDIR: temporary }
  return { argv: [executable, '-p', profile, ...argv], cwd, env, isTethered: true }
}
