import { join } from 'node:path'
import { stamp } from '../../system/cache.ts'
import type { Sandbox } from '../../system/sandbox.ts'
import type { Settings } from '../../system/settings.ts'
import type { Check, Shell } from '../machine.ts'
import { findChromium } from './chromium.ts'
import { type ElectronSource, electronVersion, isElectron, LIBRARIES_MISSING, tryElectron } from './electron.ts'
import type { Try } from './passes.ts'
import type { Failures } from './record.ts'

export interface ShellFinding {
  check: Check
  shell?: Shell
  /** What would give a shell. With neither this nor `shell`, nothing would. */
  wants?: 'electron' | 'libraries' | 'chromium'
}

interface Circumstances {
  settings: Settings
  source: ElectronSource
  sandbox: Sandbox
  failures: Failures
  attempt: Try
}

const check = (status: Check['status'], detail: string): Check => ({ name: 'shell', status, detail })

/** A string says why Electron is out of reach. */
async function findElectron({ source, sandbox, failures, attempt }: Circumstances): Promise<ShellFinding | string> {
  const { folder, override, key } = source
  if (override && !isElectron(override)) return `ELECTRON_OVERRIDE_DIST_PATH is ${override}, which holds no Electron`
  if (!isElectron(folder))
    return failures[key]?.reason ?? { check: check('missing', 'Electron is not set up yet.'), wants: 'electron' }
  const problem = await attempt([stamp(join(folder, 'electron')), sandbox.kind], () => tryElectron(folder, sandbox))
  if (problem?.startsWith(LIBRARIES_MISSING) && !failures.libraries)
    return { check: check('missing', `Electron cannot start: ${problem}.`), wants: 'libraries' }
  if (problem) return problem
  const version = electronVersion(folder)
  return { check: check('ok', `Apps run on Electron ${version}.`), shell: { kind: 'electron', folder, version } }
}

export async function findShell(circumstances: Circumstances): Promise<ShellFinding> {
  const { settings, sandbox, attempt } = circumstances
  const electron = settings.shell === 'chromium' ? undefined : await findElectron(circumstances)
  if (typeof electron === 'object') return electron
  const why = electron ? `Electron could not be had (${electron})` : 'VIBEBOX_SHELL asks for Chromium'
  if (settings.shell === 'electron') return { check: check('missing', `VIBEBOX_SHELL asks for Electron, but ${why}.`) }
  const found = await findChromium(settings.env, sandbox, attempt)
  if ('problem' in found) return { check: check('missing', `${why}, and ${found.problem}.`), wants: 'chromium' }
  return {
    check: check(electron ? 'fallback' : 'ok', `Apps run in a window of this system's Chromium, because ${why}.`),
    shell: { kind: 'chromium', executable: found.executable },
  }
}
