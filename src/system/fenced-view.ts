// What bubblewrap does on top for fenced work: it shows less of the host, and bounds what a command can take.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isInside } from './files.ts'

export interface SandboxFence {
  /** VIBEBOX_ALLOW_HOSTS. */
  allowedHosts: string | undefined
  /** They look empty, even where they lie in a folder that is shown. */
  privateFolders: string[]
}

const GB = 2 ** 30
const LIMITS = { nproc: 2048, fsize: 4 * GB, data: 16 * GB, core: 0 }
/** Such a folder is kept in memory. */
const SCRATCH_BYTES = 2 * GB

/** What programs need of `/etc`. The rest is where servers keep their keys, and package managers their tokens. */
const ETC =
  /^(alternatives|ld\.so\..*|ld-musl.*|passwd|group|nsswitch\.conf|localtime|timezone|locale\..*|(os|lsb)-release|debian_version|mime\.types|magic.*|protocols|services|terminfo|inputrc|fonts|gtk-.*|glvnd|chromium(\.d)?|ImageMagick.*|java.*|python3.*|perl|php|ca-certificates|crypto-policies)$/
const ETC_PARTS =
  'ssl/certs ssl/cert.pem ssl/openssl.cnf pki/ca-trust pki/tls/certs pki/tls/cert.pem pki/java maven/m2.conf maven/logging'.split(
    ' ',
  )
const OTHER_SETTINGS = ['/usr/etc', '/usr/local/etc']

/** In place of the whole of `/etc`. */
export function fencedEtc(): string[] {
  const names = [...readdirSync('/etc').filter((name) => ETC.test(name)), ...ETC_PARTS]
  const hosts = ['--ro-bind', join(import.meta.dir, 'sandbox-hosts'), '/etc/hosts']
  return [...names.flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]), ...hosts]
}

export const scratchAt = (path: string): string[] => ['--size', String(SCRATCH_BYTES), '--tmpfs', path]

/** Those that would be seen as a part of what is `shown`. */
export const foldersToHide = ({ privateFolders }: SandboxFence, shown: string[]): string[] =>
  [...privateFolders, ...OTHER_SETTINGS].filter(
    (path) => existsSync(path) && !shown.includes(path) && shown.some((folder) => isInside(path, folder)),
  )

/** After all mounts. A kernel's command line can hold a cloud's tokens. */
export const FENCED_FINISH = [
  ...'--hostname sandbox --ro-bind /dev/null /proc/cmdline'.split(' '),
  ...scratchAt('/dev/shm'),
  ...'--remount-ro /dev --remount-ro /'.split(' '),
]

/** Set inside, the limit on processes counts this sandbox alone. Short of memory, the kernel ends these first. */
export function limited(argv: string[]): string[] {
  const limits = Object.entries(LIMITS).map(([name, most]) => `--${name}=${most}`)
  const expendable = ['/bin/sh', '-c', 'echo 1000 >/proc/self/oom_score_adj; exec "$@"', 'sh']
  return ['/usr/bin/prlimit', ...limits, '--', ...expendable, ...argv]
}
