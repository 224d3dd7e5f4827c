import { tryConnection } from '../agent/engines/connect.ts'
import type { SavedConnection } from '../contracts/connection.ts'
import { VibeError } from '../contracts/errors.ts'
import { parseModelName } from '../models/access.ts'
import { providerInfo } from '../models/catalogue.ts'
import { forgetConnection, PROVIDERS, readConnection, saveConnection } from '../models/connect.ts'
import { readSettings, type Settings } from '../system/settings.ts'
import { answer, type OutputOptions, progress } from './output.ts'
import { ask, interruptSignal } from './terminal.ts'

interface ConnectOptions extends OutputOptions {
  baseUrl?: string
  forget?: boolean
}

export async function connectCommand(name: string | undefined, options: ConnectOptions): Promise<void> {
  const settings = readSettings(process.env)
  if (name === undefined ? options.baseUrl : options.forget)
    throw new VibeError('usage', '--base-url goes with a model, and --forget without one.')
  if (options.forget) await forgetConnection(settings)
  if (name === undefined) return show(settings, options, await readConnection(settings))

  const chosen = parseModelName(name, 'What follows "connect"')
  const { needsKey, title, link } = providerInfo(chosen.provider)
  const key = needsKey ? await readKey(options.baseUrl ? 'Your key' : `Your ${title} key, from ${link}`) : undefined
  const candidate = { ...chosen, key, baseUrl: options.baseUrl }
  progress(chosen.provider === 'claude-code' ? 'Starting Claude Code.' : 'Trying the model with one tiny request.')
  const { ok, message } = await tryConnection(settings, candidate, interruptSignal())
  if (!ok) throw new VibeError('failed', `${message} Nothing was saved.`)
  progress(message)
  show(settings, options, await saveConnection(settings, candidate))
}

const readKey = (subject: string): Promise<string> =>
  process.stdin.isTTY ? ask(`${subject} (it is not shown): `, { hidden: true }) : Bun.stdin.text()

function show({ model }: Settings, options: OutputOptions, connection: SavedConnection | undefined): void {
  const lines = connection
    ? [`Saved: ${connection.provider}/${connection.model}${connection.baseUrl ? ` at ${connection.baseUrl}` : ''}`]
    : [
        'No model is saved. To save one:',
        ...PROVIDERS.map(({ id, models }) => `  vibebox connect ${id}/${models[0]!.id}`),
      ]
  if (model) lines.push(`While VIBEBOX_MODEL is set, ${model} is used.`)
  answer(options, { status: connection ? 'connected' : 'not-connected', connection }, lines.join('\n'), 0)
}
