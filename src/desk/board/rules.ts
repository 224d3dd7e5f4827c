// What settings must satisfy beyond their schemas, whether they are typed or imported.
import { posix } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import type { ProjectSettings, RepositorySettings } from '../../contracts/projects.ts'

const HOST = /^(\*\.(?=.*\.))?([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z0-9]([a-z0-9-]*[a-z0-9])?$/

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
  const wrong = hosts.find((host) => !HOST.test(host))
  if (wrong)
    throw new VibeError(
      'usage',
      `"${wrong}" is not a host. Give a name alone, such as api.example.com or *.example.com.`,
    )
  return { ...settings, hosts }
}
