import { findDaemon } from '../server/address.ts'
import { ensureDaemon, signInLink, stopDaemon } from '../server/launch.ts'
import { TICKET_MINUTES } from '../server/tickets.ts'
import { openInBrowser } from '../system/desktop.ts'
import { readSettings } from '../system/settings.ts'
import { answer, type OutputOptions } from './output.ts'

export async function startCommand(options: OutputOptions & { open: boolean }): Promise<void> {
  const settings = readSettings(process.env)
  const daemon = await ensureDaemon(settings)
  const link = await signInLink(daemon, settings.env)
  const opened = options.open && (await openInBrowser(link, settings.env))
  const text = [
    `VibeBox is running${opened ? ', and opening in your browser' : ''}. To end it: vibebox stop`,
    `${opened ? 'If no page appears, open' : 'Open'} this address, which works once, within ${TICKET_MINUTES} minutes:`,
    `  ${link}`,
  ]
  answer(options, { status: 'running', url: daemon.url, link, opened }, text.join('\n'), 0)
}

export async function statusCommand(options: OutputOptions): Promise<void> {
  const url = (await findDaemon(readSettings(process.env).home))?.url
  answer(
    options,
    { status: url ? 'running' : 'stopped', url },
    url ? `VibeBox is at ${url}.` : 'VibeBox is not running.',
    0,
  )
}

export async function stopCommand(options: OutputOptions): Promise<void> {
  const text = (await stopDaemon(readSettings(process.env))) ? 'VibeBox has stopped.' : 'VibeBox was not running.'
  answer(options, { status: 'stopped' }, text, 0)
}
