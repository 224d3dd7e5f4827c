import { withoutThinking } from '../contracts/messages.ts'
import { Redactor } from '../system/redactor.ts'
import type { Env } from '../system/settings.ts'
import { type Access, isCompatibleServer, isOnOwnNetwork } from './access.ts'
import { Draft } from './draft.ts'
import { NO_TOOLS } from './failures.ts'
import { isThinking, picturesIn, withOnlyPictures, withOnlyThinkingFrom } from './history.ts'
import { type Fetch, Line } from './line.ts'
import { type Model, ModelError, type ModelRequest, type Reply, type ReplyOptions } from './model.ts'
import { priced } from './prices.ts'
import { anthropic } from './wires/anthropic.ts'
import { gemini } from './wires/gemini.ts'
import { ollama } from './wires/ollama.ts'
import { openaiChat } from './wires/openai-chat.ts'
import { openaiResponses } from './wires/openai-responses.ts'
import { type Abilities, MAX_OUTPUT_TOKENS, type Wire } from './wires/wire.ts'

/** Fits every current hosted model. Those with more room would cost more for each step that used it. */
const MAX_INPUT_TOKENS = 150_000
const REPLY_SHARE = 1 / 4

function wireFor(access: Access, env: Env): Wire {
  if (access.provider === 'ollama') return ollama(env)
  if (access.provider === 'openai') return isCompatibleServer(access) ? openaiChat : openaiResponses
  return access.provider === 'gemini' ? gemini : anthropic
}

/** All that providers have in common. What differs is in their wires. */
export class ConnectedModel implements Model {
  readonly name: string
  readonly redactor: Redactor
  readonly paint: Model['paint']
  readonly #access: Access
  readonly #send: Fetch
  #wire: Wire
  #abilities: Abilities
  #prepared = false

  constructor(access: Access, env: Env, send: Fetch = fetch) {
    this.name = `${access.provider}/${access.model}`
    this.redactor = new Redactor([access.key ?? ''])
    this.#access = access
    this.#send = send
    this.#wire = wireFor(access, env)
    // A local server that takes a key may be a relay to one that charges.
    const local = !access.key && isOnOwnNetwork(access.baseUrl)
    this.#abilities = { contextTokens: Infinity, images: true, tools: true, local }
    const { paint } = this.#wire
    if (paint)
      this.paint = (request, { signal, onLoss }) =>
        this.#overLine(signal, async (line) => {
          const { base64, mediaType, usage } = await paint(line, request, signal)
          if (base64) return { bytes: Buffer.from(base64, 'base64'), mediaType, usage }
          onLoss?.(usage)
          throw new ModelError('rejected', 'The AI service did not paint the picture. Describe it in other words.')
        })
  }

  get seesImages(): boolean {
    return this.#abilities.images
  }

  get maxInputTokens(): number {
    const { contextTokens } = this.#abilities
    return Math.min(
      MAX_INPUT_TOKENS,
      contextTokens - Math.min(MAX_OUTPUT_TOKENS, Math.ceil(contextTokens * REPLY_SHARE)),
    )
  }

  async prepare(signal: AbortSignal): Promise<void> {
    const { describe } = this.#wire
    if (this.#prepared || !describe) return
    this.#abilities = await this.#overLine(signal, (line) => describe(line, this.#access.model, signal))
    this.#prepared = true
  }

  async reply(given: ModelRequest, options: ReplyOptions): Promise<Reply> {
    await this.prepare(options.signal)
    if (given.tools.length > 0 && !this.#abilities.tools) throw new ModelError('no-tools', NO_TOOLS)
    const wire = this.#wire
    const messages = withOnlyPictures(
      withOnlyThinkingFrom(given.messages, wire.origin),
      ({ source }) => this.seesImages && (wire.takesGif || source.media_type !== 'image/gif'),
    )
    const request = { ...given, messages }
    try {
      return await this.#attempt(wire, request, options)
    } catch (error) {
      const mended = error instanceof ModelError && this.#learnFrom(error, wire, request)
      if (!mended) throw error
      return this.reply(mended, options)
    }
  }

  /** The request to make instead, if the refusal shows one. Each remedy removes its own cause, so none repeats. */
  #learnFrom({ problem, hints }: ModelError, wire: Wire, request: ModelRequest): ModelRequest | undefined {
    const blocks = request.messages.flatMap(({ content }) => content)
    this.#abilities.contextTokens = Math.min(this.#abilities.contextTokens, hints.contextTokens ?? Infinity)
    // Stored thinking is refused once the model, the key's owner, the tools or the system prompt has changed.
    if (problem === 'stale-thinking' && blocks.some(isThinking))
      return { ...request, messages: withoutThinking(request.messages) }
    if (problem === 'no-vision' && picturesIn(blocks).length > 0) this.#abilities.images = false
    // OpenAI's own models, behind a relay.
    else if (problem === 'wrong-endpoint' && wire === openaiChat) this.#wire = openaiResponses
    else return undefined
    return request
  }

  async #attempt(wire: Wire, request: ModelRequest, { signal, onText, onLoss }: ReplyOptions): Promise<Reply> {
    const { model } = this.#access
    const { local, contextTokens } = this.#abilities
    const draft = new Draft(request, onText)
    const usage = (): Reply['usage'] => priced(model, draft.tokens(), local)
    return this.#overLine(signal, async (line) => {
      try {
        await wire.stream({ line, model, contextTokens, request, draft, signal })
        if (!draft.stop) throw new Error('the stream ended early')
        return { content: draft.content(wire.origin), stop: draft.stop, usage: usage() }
      } catch (error) {
        if (draft.started) onLoss?.(usage())
        throw error
      }
    })
  }

  async #overLine<T>(signal: AbortSignal, work: (line: Line) => Promise<T>): Promise<T> {
    const line = new Line(this.#access, this.#send)
    try {
      signal.throwIfAborted()
      return await work(line)
    } catch (error) {
      signal.throwIfAborted()
      throw line.explain(error)
    }
  }
}
