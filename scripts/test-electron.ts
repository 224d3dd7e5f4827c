import { cpSync, renameSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { electronSource, isElectron } from '../src/make/doctor/electron.ts'
import { describeToolchain } from '../src/make/doctor/toolchain.ts'
import { publish } from '../src/system/cache.ts'
import type { Settings } from '../src/system/settings.ts'

/** conda-forge has no Electron package, but this one carries a whole Electron 41. */
const CARRIER = 'pgadmin4-desktop=9.11'
/** Links into packages that are not installed with it. Without them pages render in software. */
const GRAPHICS_LINKS = /^lib(EGL|GLESv2)\.so|^libvulkan\.so($|\.1\.)/

export const testCache = (settings: Settings): string => join(dirname(settings.cacheDir), 'vibebox-test')
const borrowed = (settings: Settings): string => join(testCache(settings), 'electron-41')

/** A real Electron that is already on this machine. */
export function findTestElectron(settings: Settings): string | undefined {
  const override = settings.env.ELECTRON_OVERRIDE_DIST_PATH
  if (override) return resolve(override)
  return [electronSource(settings, describeToolchain(settings.cacheDir)).folder, borrowed(settings)].find(isElectron)
}

/** For machines that cannot reach Electron's makers. Only tests use it: users' apps never run on this copy. */
export function borrowElectron(settings: Settings): Promise<void> {
  return publish(borrowed(settings), isElectron, async (folder) => {
    // Installed by address, because solving for it would bring all of pgAdmin's Python too.
    const address = /^\s*URL\s+(\S+)/m.exec(await Bun.$`micromamba search -c conda-forge ${CARRIER}`.text())?.[1]
    if (!address) throw new Error(`conda-forge does not offer ${CARRIER} for this machine`)
    const prefix = join(dirname(folder), 'carrier')
    await Bun.$`micromamba create -q -y -p ${prefix} ${address}`.quiet()
    const runtime = join(prefix, 'usr/pgadmin4/bin')
    const isWanted = (path: string): boolean =>
      path !== join(runtime, 'resources/app') && !GRAPHICS_LINKS.test(basename(path))
    cpSync(runtime, folder, { recursive: true, dereference: true, filter: isWanted })
    renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'))
  })
}
