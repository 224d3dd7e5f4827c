import type { Connection, ConnectionTest } from '../contracts/connection.ts'
import { VibeError } from '../contracts/errors.ts'
import { callsOf, textBlock } from '../contracts/messages.ts'
import type { Settings } from '../system/settings.ts'
import { ConnectedModel } from './connected-model.ts'
import { NO_TOOLS } from './failures.ts'
import type { Model, ModelRequest } from './model.ts'
import { candidateAccess } from './saved.ts'
import { describeTokens } from './size.ts'

/** A local model may first have to be read from disk. */
const PATIENCE_MINUTES = 3
const RECOMMENDED_TOKENS = 24_000
const TRIAL: ModelRequest = {
  system: '',
  tools: [
    {
      name: 'confirm',
      description: 'Confirms that the connection works.',
      input_schema: { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] },
    },
  ],
  messages: [{ role: 'user', content: [textBlock('Call the confirm tool with the word "ready".')] }],
}

/** One tiny request, never repeated, that the model must answer with a tool call. Only cancelling makes it throw. */
export async function testConnection(
  settings: Settings,
  candidate: Connection,
  signal: AbortSignal,
): Promise<ConnectionTest> {
  const patience = AbortSignal.timeout(PATIENCE_MINUTES * 60_000)
  try {
    const model = new ConnectedModel(await candidateAccess(settings, candidate), settings.env)
    const { content, usage } = await model.reply(TRIAL, { signal: AbortSignal.any([signal, patience]) })
    const ok = callsOf(content).some(({ name }) => name === 'confirm')
    return { ok, message: ok ? describe(model) : NO_TOOLS, costUsd: usage.costUsd }
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof VibeError) return { ok: false, message: error.message, costUsd: 0 }
    if (!patience.aborted) throw error
    return { ok: false, message: `The model did not answer within ${PATIENCE_MINUTES} minutes.`, costUsd: 0 }
  }
}

function describe({ seesImages, maxInputTokens }: Model): string {
  const sentences = ['The model answered, and can do the work.']
  if (maxInputTokens < RECOMMENDED_TOKENS)
    sentences[0] = `The model answered, but it can read only ${describeTokens(maxInputTokens)} at once, and VibeBox recommends ${describeTokens(RECOMMENDED_TOKENS)}. Only small apps will fit.`
  if (!seesImages) sentences.push('It cannot see pictures, so it will not look at sketches or screenshots.')
  return sentences.join(' ')
}
