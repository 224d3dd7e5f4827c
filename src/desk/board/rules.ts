// What settings must satisfy beyond their schemas, whether they are typed or imported.
import { posix } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import type { ProjectSettings, RepositorySettings } from '../../contracts/projects.ts'
import { LOOPBACK_NAMES } from '../../system/network/hosts.ts'

const HOST = /^(\*\.(?=.*\.))?(\w[\w-]*\.)*\w[\w-]*$/

/** The machine's own name opens nothing without a port. */
function isHost(rule: string): boolean {
  const [, name, port] = /^(.*?)(?::(\d+))?$/s.exec(rule)!
  if (port && !(Number(port) > 0 && Number(port) < 2 ** 16)) return false
  return LOOPBACK_NAMES.includes(name!) ? port !== undefined : HOST.test(name!)
}

/** Braces count as borders too, since `{..,a}/b` is a glob for `../b`. */
const leaves = (path: string): boolean => /(^|[{,])[/~]|(^|[/{,])\.\.($|[/},])|\p{Cc}/u.test(path)

export function checkedPaths<Settings extends Pick<RepositorySettings, 'packageFolder' | 'copyFiles'>>(
  settings: Settings,
): Settings {
  const { packageFolder, copyFiles } = settings
  if (leaves(packageFolder) || packageFolder.split('/').includes('.git'))
    throw new VibeError(
      'usage',
      `The package folder "${packageFolder}" leaves the repository. Give a path from its root, such as apps/web.`,
    )
  const outside = copyFiles.find(leaves)
  if (outside)
    throw new VibeError(
      'usage',
      `"${outside}" leaves the repository. Files to copy are globs from its root, such as .env.local.`,
    )
  return { ...settings, packageFolder: posix.normalize(packageFolder).replace(/^\.\/?$|\/$/, '') }
}

export function checkedHosts<Settings extends Pick<ProjectSettings, 'hosts'>>(settings: Settings): Settings {
  const hosts = [...new Set(settings.hosts.map((host) => host.toLowerCase()))]
  const wrong = hosts.find((host) => !isHost(host))
  if (wrong)
    throw new VibeError(
      'usage',
      `"${wrong}" is not a host. Give one like api.example.com, *.example.com or localhost:5432.`,
    )
  return { ...settings, hosts }
}
