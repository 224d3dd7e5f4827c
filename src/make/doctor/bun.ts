import { existsSync } from 'node:fs'
import { link, copyFile, readdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import { publish } from '../../system/cache.ts'
import { runProcess, succeeded } from '../../system/process.ts'
import { INSTALL_DIR, type Settings } from '../../system/settings.ts'
import { downloadEnv, whyFailed } from './network.ts'
import { type Arch, OWN_ARCH, PROCESSORS } from './processor.ts'
import { REGISTRY_SETTINGS } from './toolchain.ts'

const DOWNLOAD_TIMEOUT_MS = 20 * 60_000

const hasBun = (folder: string): boolean => existsSync(join(folder, 'bun'))

/** The version and the checksum are those in VibeBox's own lockfile. */
async function download(folder: string, arch: Arch, settings: Settings, signal: AbortSignal): Promise<void> {
  const name = `@oven/bun-linux-${PROCESSORS[arch].bun}`
  const { packages } = await Bun.file(join(INSTALL_DIR, 'package-lock.json')).json()
  const { version, integrity } = packages[`node_modules/${name}`]
  const cwd = dirname(folder)
  const refuse = (why: string): VibeError =>
    new VibeError('failed', `Bun for ${PROCESSORS[arch].plain} could not be downloaded from npm's registry (${why}).`)
  async function run(...argv: string[]): Promise<void> {
    const env = downloadEnv(settings.env, REGISTRY_SETTINGS)
    const result = await runProcess({ argv, cwd, env }, { timeoutMs: DOWNLOAD_TIMEOUT_MS, signal })
    signal.throwIfAborted()
    if (!succeeded(result)) throw refuse(whyFailed(result))
  }

  const npm = Bun.which('npm', { PATH: settings.env.PATH ?? '' })
  if (!npm) throw refuse('npm is not installed')
  const patience = ['--fetch-retry-mintimeout=1000', '--fetch-retry-factor=3']
  await run(npm, 'pack', `${name}@${version}`, '--loglevel=error', '--no-update-notifier', '--cache=npm', ...patience)
  const archive = (await readdir(cwd)).find((file) => file.endsWith('.tgz'))!
  const hash = new Bun.CryptoHasher('sha512')
  for await (const chunk of Bun.file(join(cwd, archive)).stream()) hash.update(chunk)
  if (`sha512-${hash.digest('base64')}` !== integrity) throw refuse('its checksum is wrong')
  await run('tar', '-xzf', archive, '-C', folder, '--no-same-owner', '--strip-components=2', 'package/bin/bun')
}

export const bunFolder = ({ cacheDir }: Settings, arch: Arch): string => join(cacheDir, `bun-${Bun.version}-${arch}`)

/** A folder of the cache that holds only `bun`, as its makers built it for that processor. */
export async function getBun(arch: Arch, settings: Settings, signal: AbortSignal): Promise<string> {
  const folder = bunFolder(settings, arch)
  const share = (to: string): Promise<void> => link(process.execPath, to).catch(() => copyFile(process.execPath, to))
  if (!hasBun(folder))
    await publish(folder, hasBun, (made) =>
      arch === OWN_ARCH ? share(join(made, 'bun')) : download(made, arch, settings, signal),
    )
  return folder
}
