import { mkdirSync } from 'node:fs'
import { refusal, VibeError } from '../contracts/errors.ts'
import { findDaemon } from '../server/address.ts'
import { clientOf } from '../server/client.ts'
import { ensureDaemon } from '../server/launch.ts'
import { remove, writeAtomic } from '../system/files.ts'
import { addressFile, parseOrigin } from '../system/reach.ts'
import { homeOf, readSettings } from '../system/settings.ts'
import { answer, type OutputOptions, progress } from './output.ts'

export function warnOfPlainText(url: string): void {
  if (url.startsWith('http:') && !/^http:\/\/(127\.[\d.]+|localhost|\[::1\])(:|$)/.test(url))
    progress(`${url} is not encrypted: whoever shares the network can read passwords and tokens. Put HTTPS in front.`)
}

export async function addressCommand(
  given: string | undefined,
  options: OutputOptions & { forget?: true },
): Promise<void> {
  const { env } = process
  const home = homeOf(env)
  const isChange = given !== undefined || options.forget
  if (given !== undefined && options.forget) throw new VibeError('usage', 'Give an address or --forget, but not both.')
  if (isChange && env.VIBEBOX_URL) throw refusal('VIBEBOX_URL is set, and would overrule this. Change that instead.')
  if (options.forget) remove(addressFile(home))
  if (given !== undefined) {
    const origin = parseOrigin(given, 'The address')
    mkdirSync(home, { recursive: true, mode: 0o700 })
    writeAtomic(addressFile(home), `${origin}\n`)
    warnOfPlainText(origin)
  }
  const { publicUrl = null } = readSettings(env)
  const needsRestart = Boolean(isChange && (await findDaemon(home)))
  const lines = [
    publicUrl ? `The public address is ${publicUrl}, where people sign in.` : 'There is no public address.',
    ...(needsRestart ? ['This holds from the next start: vibebox stop, then vibebox'] : []),
  ]
  answer(options, { status: 'done', publicUrl, needsRestart }, lines.join('\n'), 0)
}

export async function ownerCommand(options: OutputOptions): Promise<void> {
  const api = clientOf(await ensureDaemon(readSettings(process.env)))
  const { kind, url, expiresAt } = await api('POST /api/owner-links', {})
  const purpose = kind === 'owner' ? 'Make the first account' : "Set a new password for the operator's account"
  const text = `${purpose} at this address. It works once, until ${new Date(expiresAt).toLocaleString()}:\n  ${url}`
  answer(options, { status: 'done', kind, link: url, expiresAt }, text, 0)
}
