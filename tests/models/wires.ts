import { accessFromEnv } from '../../src/models/access.ts'
import { ConnectedModel } from '../../src/models/connected-model.ts'
import { anthropicWire, say } from '../support/scripted-model.ts'
import { geminiWire } from '../support/wires/gemini.ts'
import { ollamaWire } from '../support/wires/ollama.ts'
import { openaiChatWire } from '../support/wires/openai-chat.ts'
import { openaiResponsesWire } from '../support/wires/openai-responses.ts'
import { image } from '../support/wires/parts.ts'

export const WIRES = {
  anthropic: anthropicWire,
  gemini: geminiWire,
  chat: openaiChatWire,
  responses: openaiResponsesWire,
  ollama: ollamaWire(),
}

export const connect = (env) => new ConnectedModel(accessFromEnv(env.VIBEBOX_MODEL, env), env)
export const signal = new AbortController().signal
export const user = (...content) => ({
  role: 'user',
  content: content.map((part) => (typeof part === 'string' ? say(part) : part)),
})
export const picture = (name, type = 'image/png') => image(type, btoa(name))
export const THOUGHT = { type: 'thinking', thinking: 'Let me see.', signature: 'signed' }
export const READ = {
  name: 'read',
  description: 'Reads.',
  input_schema: { type: 'object', properties: { path: { type: 'string' } } },
}
export const asking = (...messages) => ({ system: 'Be brief.', tools: [READ], messages })
export const HELLO = asking(user('Hello'))
