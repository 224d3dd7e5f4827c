import { type Address, findDaemon } from '../server/address.ts'
import { clientOf } from '../server/client.ts'
import { connect, ensureDaemon, signInLink, stopDaemon } from '../server/launch.ts'
import { TICKET_MINUTES } from '../server/tickets.ts'
import { openInBrowser } from '../system/desktop.ts'
import { readSettings } from '../system/settings.ts'
import { answer, type OutputOptions } from './output.ts'

/** Where others reach a hosted daemon, and what it still lacks. A plain one has nothing to say. */
async function hostingOf(daemon: Address): Promise<{ publicUrl?: string; notes: string[] }> {
  const { publicUrl, hasAccounts } = await clientOf(daemon)('GET /auth/state', {})
  if (!publicUrl) return { notes: [] }
  const lack = hasAccounts ? '' : ' It has no account yet. To make yours: vibebox owner'
  return { publicUrl, notes: [`People sign in at ${publicUrl}.${lack}`] }
}

export async function startCommand(options: OutputOptions & { open: boolean }): Promise<void> {
  const settings = readSettings(process.env)
  const daemon = await ensureDaemon(settings)
  const link = await signInLink(daemon, settings.env)
  const opened = options.open && (await openInBrowser(link, settings.env))
  const { publicUrl, notes } = await hostingOf(daemon)
  const text = [
    `VibeBox is running${opened ? ', and opening in your browser' : ''}. To end it: vibebox stop`,
    `${opened ? 'If no page appears, open' : 'Open'} this address, which works once, within ${TICKET_MINUTES} minutes:`,
    `  ${link}`,
    ...notes,
  ]
  answer(options, { status: 'running', url: daemon.url, publicUrl, link, opened }, text.join('\n'), 0)
}

export async function statusCommand(options: OutputOptions): Promise<void> {
  const settings = readSettings(process.env)
  const url = settings.env.VIBEBOX_SERVER
  if (url) {
    const { name, email } = await (await connect(settings))('GET /api/me', {})
    return answer(
      options,
      { status: 'running', url, email },
      `VibeBox is at ${url}, and knows you as ${email ?? name}.`,
      0,
    )
  }
  const daemon = await findDaemon(settings.home)
  if (!daemon) return answer(options, { status: 'stopped' }, 'VibeBox is not running.', 0)
  const { publicUrl, notes } = await hostingOf(daemon)
  const text = [`VibeBox is at ${daemon.url}.`, ...notes].join('\n')
  answer(options, { status: 'running', url: daemon.url, publicUrl }, text, 0)
}

export async function stopCommand(options: OutputOptions): Promise<void> {
  const text = (await stopDaemon(readSettings(process.env))) ? 'VibeBox has stopped.' : 'VibeBox was not running.'
  answer(options, { status: 'stopped' }, text, 0)
}
