// Starts the desktop shell, which is built from `desktop/` and runs on the Electron that Make keeps.
import { closeSync, copyFileSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { version } from '../../package.json'
import { SHELL_READY, type ShellOrders } from '../contracts/desktop.ts'
import { explain, VibeError } from '../contracts/errors.ts'
import { ELECTRON_PROGRAM, electronSource, getElectron, isElectron } from '../make/doctor/electron.ts'
import { describeToolchain, installToolchain, isInstalled } from '../make/doctor/toolchain.ts'
import { digest, publish } from '../system/cache.ts'
import { canSandboxChromium, desktopEnv, hasScreen } from '../system/desktop.ts'
import { toJson } from '../system/files.ts'
import { INSTALL_DIR, type Settings } from '../system/settings.ts'
import { ensureDaemon } from './launch.ts'

const IN_A_TAB = 'The same app runs in a browser tab: vibebox'

export interface DesktopOptions {
  isMini: boolean
  /** For Electron, such as `--ozone-platform=wayland`. */
  flags: string[]
  say(line: string): void
  signal: AbortSignal
}

async function findRuntime(settings: Settings, { say, signal }: DesktopOptions): Promise<string> {
  const toolchain = describeToolchain(settings.cacheDir)
  const source = electronSource(settings, toolchain)
  if (!isElectron(source.folder)) {
    say('Getting Electron. This happens once.')
    // It holds the checksums of the download.
    if (!source.override && !isInstalled(toolchain)) await installToolchain(toolchain, settings, signal)
    await getElectron(source, toolchain, settings.env, signal).catch((error) => {
      throw new VibeError('failed', `Electron could not be had (${explain(error).message}). ${IN_A_TAB}`)
    })
  }
  return join(source.folder, ELECTRON_PROGRAM)
}

async function buildShell(cacheDir: string): Promise<string> {
  const entrypoints = [join(INSTALL_DIR, 'desktop/main.ts')]
  const { outputs } = await Bun.build({ entrypoints, target: 'node', format: 'cjs', external: ['electron'] })
  const code = await outputs[0]!.text()
  const folder = join(cacheDir, `desktop-${digest(code, version)}`)
  if (existsSync(folder)) return folder
  await publish(folder, existsSync, async (draft) => {
    writeFileSync(join(draft, 'main.cjs'), code)
    writeFileSync(
      join(draft, 'package.json'),
      toJson({ name: 'vibebox', productName: 'VibeBox', version, main: 'main.cjs' }),
    )
    copyFileSync(join(INSTALL_DIR, 'desktop/icon.png'), join(draft, 'icon.png'))
  })
  return folder
}

/** Returns once its window is up. The shell outlives this command and its terminal. */
export async function openDesktop(settings: Settings, options: DesktopOptions): Promise<void> {
  const { home, env } = settings
  if (!hasScreen(env)) throw new VibeError('failed', 'The desktop app opens a window, and there is no screen here.')
  const runtime = await findRuntime(settings, options)
  const [app] = await Promise.all([buildShell(settings.cacheDir), ensureDaemon(settings)])
  const isSandboxed = canSandboxChromium()
  if (!isSandboxed)
    options.say('Electron runs without its own sandbox, which it cannot have as root or without user namespaces.')
  const orders: ShellOrders = { command: join(INSTALL_DIR, 'bin/vibebox'), home, env, isMini: options.isMini }
  const logFile = join(home, 'desktop.log')
  const log = openSync(logFile, 'w', 0o600)
  const shell = Bun.spawn([runtime, app, ...(isSandboxed ? [] : ['--no-sandbox']), ...options.flags], {
    env: desktopEnv(env),
    detached: true,
    stdio: [Buffer.from(JSON.stringify(orders)), 'pipe', log],
  })
  closeSync(log)
  shell.unref()
  for await (const chunk of shell.stdout) if (Buffer.from(chunk).includes(SHELL_READY)) return
  const why = readFileSync(logFile, 'utf8').trim().split('\n').at(-1)
  throw new VibeError('failed', `The desktop app could not start (${why}). Try vibebox doctor --fix. ${IN_A_TAB}`)
}
