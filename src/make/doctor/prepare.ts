import { setTimeout as sleep } from 'node:timers/promises'
import { explain, VibeError } from '../../contracts/errors.ts'
import { sandboxFor } from '../../system/sandbox.ts'
import type { Settings } from '../../system/settings.ts'
import type { Machine } from '../machine.ts'
import { onTerminal } from './administrator.ts'
import { getElectron } from './electron.ts'
import { installPackages } from './installer.ts'
import { type Need, purposes } from './packages.ts'
import { rememberPasses } from './passes.ts'
import { type Failures, recentFailures, writeRecord } from './record.ts'
import { planOf, type Survey, survey } from './survey.ts'
import { installToolchain } from './toolchain.ts'

const PAUSE_MS = 3000

export interface PrepareOptions {
  settings: Settings
  workspace: string
  /** Ask before changing anything, where the default is to show the plan and go ahead. */
  careful?: boolean
  /** Change nothing, and fail with these words if something is missing. */
  notSetUp?: string
  /** The caller has shown the plan already. */
  agreed?: boolean
  /** Try again whatever failed lately. */
  retry?: boolean
  /** More system packages, to be installed along with the doctor's own. */
  alsoInstall?: Need[]
  say(line: string): void
  /** Left out when there is nobody to ask. */
  confirm?(question: string): Promise<boolean>
  signal: AbortSignal
}

/** Shows a plan, and returns once it may be carried out. `command` is how a user with no terminal agrees. */
export async function agreeOn(
  { heading, plan, command }: { heading: string; plan: string[]; command: string },
  { careful, say, confirm, signal }: Pick<PrepareOptions, 'careful' | 'say' | 'confirm' | 'signal'>,
): Promise<void> {
  const steps = plan.map((step, index) => `  ${index + 1}. ${step}.`)
  const lines = [`${heading} VibeBox will:`, ...steps]
  if (careful && !confirm)
    throw new VibeError('needs-input', [...lines, `Nothing was changed. To agree, run: ${command}`].join('\n'))
  for (const line of lines) say(line)
  if (careful && !(await confirm?.('Go ahead?'))) throw new VibeError('refused', 'Nothing was changed.')
  if (!careful && onTerminal()) {
    say(`Starting in ${PAUSE_MS / 1000} seconds. Press Ctrl+C to stop.`)
    await sleep(PAUSE_MS, undefined, { signal }).catch(() => {})
  }
  signal.throwIfAborted()
}

/** Notes a failure that there is a fallback for, and throws any other. */
function putUpWith(error: unknown, name: string, failures: Failures): string {
  const { kind, message } = explain(error)
  if (kind !== 'failed' && kind !== 'needs-input') throw error
  failures[name] = { reason: message, at: Date.now() }
  return message
}

async function download(found: Survey, failures: Failures, { settings, say, signal }: PrepareOptions): Promise<void> {
  const { wants, toolchain, electron } = found
  if (wants.toolchain) {
    say('Downloading the tools that build apps…')
    await installToolchain(toolchain, settings, signal)
  }
  if (!wants.electron) return
  say(electron.override ? 'Copying Electron…' : 'Downloading Electron…')
  await getElectron(electron, toolchain, settings.env, signal).catch((error) => {
    signal.throwIfAborted()
    say(`Electron could not be had (${putUpWith(error, electron.key, failures)}).`)
  })
}

async function install(needs: Need[], failures: Failures, { settings, say, signal }: PrepareOptions): Promise<void> {
  say(`Installing ${purposes(needs)}…`)
  await installPackages(needs, settings.env, signal).catch((error) => {
    signal.throwIfAborted()
    if (needs.some((need) => need !== 'bubblewrap')) throw error
    say(putUpWith(error, 'bubblewrap', failures))
  })
}

/** Checks the machine, mends what it lacks, and answers with what apps can be made with. */
export async function prepareMachine(options: PrepareOptions): Promise<Machine> {
  const { settings, workspace, retry, alsoInstall = [] } = options
  const failures = retry || settings.shell === 'electron' ? {} : recentFailures(settings.home)
  const installed = new Set<Need>()
  async function look(): Promise<Survey> {
    const found = await survey(settings, workspace, failures, rememberPasses(settings.cacheDir))
    if (found.obstacle) throw found.obstacle
    found.wants.packages = [...new Set([...found.wants.packages, ...alsoInstall]).difference(installed)]
    return found
  }

  let found = await look()
  const plan = planOf(found, settings)
  if (plan.length > 0) {
    if (options.notSetUp) throw new VibeError('failed', options.notSetUp)
    const heading = 'This machine needs some setting up.'
    if (!options.agreed) await agreeOn({ heading, plan, command: 'vibebox doctor --fix' }, options)
    // Downloads come first, because only then is it known whether Electron's libraries or Chromium must be installed.
    await download(found, failures, options)
    found = await look()
  }
  while (found.wants.packages.length > 0) {
    await install(found.wants.packages, failures, options)
    for (const need of found.wants.packages) installed.add(need)
    // Should Electron lack a library even now, Chromium takes over.
    if (installed.has('libraries')) failures.libraries = { reason: 'already installed', at: Date.now() }
    found = await look()
  }
  writeRecord(settings.home, found.checks, failures)
  if (found.machine)
    return settings.isFenced ? { ...found.machine, sandbox: await sandboxFor(settings) } : found.machine
  const missing = found.checks.filter(({ status }) => status === 'missing').map(({ detail }) => detail)
  throw new VibeError('failed', ['This machine is still not ready.', ...missing].join(' '))
}
