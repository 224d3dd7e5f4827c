import { VibeError } from '../../../contracts/errors.ts'
import { callsOf, type Message, type ToolResultBlock, type ToolUseBlock } from '../../../contracts/messages.ts'
import type { Usage } from '../../../contracts/usage.ts'
import type { Model, ModelRequest, Reply, ReplyOptions } from '../../../models/model.ts'
import { priced } from '../../../models/prices.ts'
import type { Run } from '../../../store/run.ts'
import type { Redactor } from '../../../system/redactor.ts'
import { CliEnded } from './cli.ts'
import { fromClaude, OWN_TOOLS, specForClaude } from './dialect.ts'
import { markOf, placeOf, retell } from './history.ts'
import type { Program } from './launch.ts'
import { Reading } from './reading.ts'
import { Session } from './session.ts'
import { WHO_PAYS } from './trial.ts'

export interface ClaudeOptions {
  run: Run
  /** For work in a folder. Claude Code then keeps its own instructions, and the workspace's tools have its names. */
  aboutFolder?(): Promise<string>
  /** A conversation in its history, of which a new one starts as a copy. */
  forkOf?: string
}

/**
 * Claude Code as a model for the one loop, which thus runs every tool and applies every rule. The process lives from
 * one reply to the next, and another can take up the conversation at any stored reply.
 */
export class ClaudeModel implements Model, AsyncDisposable {
  readonly name: string
  readonly redactor: Redactor
  /** Claude Code summarises a long conversation by itself. */
  readonly maxInputTokens = Infinity
  readonly seesImages = true
  readonly #gone = new AbortController()
  /** Fires if, between two replies, the process ends or takes back a call. */
  readonly gone = this.#gone.signal
  hasReplied = false
  #watch: AbortController | undefined
  #session: Session | undefined
  /** The calls of its last reply that it has not been let carry out. */
  #calls: ToolUseBlock[] = []
  #countedUsd = 0
  #isOverage = false

  constructor(
    private readonly program: Program,
    private readonly options: ClaudeOptions,
  ) {
    this.name = `claude-code/${program.model}`
    this.redactor = program.redactor
  }

  async prepare(): Promise<void> {}

  async reply(request: ModelRequest, { signal, onText, onLoss }: ReplyOptions): Promise<Reply> {
    const { run, aboutFolder } = this.options
    this.#watch?.abort()
    const session = (await this.#goOn(request.messages, signal)) ?? (await this.#start(request, signal))
    const onRetry = (reason: string, waitMs: number): Promise<void> =>
      run.emit({ type: 'model.retrying', reason, waitMs })
    const reading = new Reading(session.login, { onText, onRetry })
    try {
      while (!(await reading.add(await session.cli.take((line) => line.type !== 'control_request' && line, signal))));
      const usage = await this.#usageOf(reading, session, signal)
      this.#calls = callsOf(reading.content)
      this.hasReplied = true
      if (this.#calls.length > 0) this.#watchOver(session)
      const blocks = aboutFolder ? reading.content.map(fromClaude) : reading.content
      const content = [...(reading.place ? [markOf(reading.place)] : []), ...blocks]
      return { content, stop: reading.isRefusal ? 'refusal' : 'complete', usage }
    } catch (error) {
      if (reading.tokens) onLoss?.(this.#listPrice(reading, session))
      await this[Symbol.asyncDispose]()
      throw error
    }
  }

  /** Undefined if the process that made the call has gone. */
  async carryOut(name: string, input: object, signal: AbortSignal): Promise<ToolResultBlock | undefined> {
    const call = this.#calls.find((each) => each.name === name && Bun.deepEquals(each.input, input))
    this.#calls = this.#calls.filter((each) => each !== call)
    return call && this.#session?.carryOut(call.id, signal)
  }

  #watchOver({ cli }: Session): void {
    const { signal } = (this.#watch = new AbortController())
    cli
      .take(({ type }) => type === 'control_cancel_request', signal)
      .then(
        () => new VibeError('failed', 'Claude Code no longer waits for the call that it made.'),
        (error) => error,
      )
      .then((reason) => signal.aborted || this.#gone.abort(reason))
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#watch?.abort()
    await this.#session?.cli[Symbol.asyncDispose]()
    this.#session = undefined
  }

  /** The running process, if it could be given what has happened since its last reply. */
  async #goOn(messages: Message[], signal: AbortSignal): Promise<Session | undefined> {
    const session = this.#session
    const { reply, news } = sinceLastReply(messages)
    if (!session || session.cli.hasEnded || !reply) return undefined
    const results = news.filter((block): block is ToolResultBlock => block.type === 'tool_result')
    const said = news.filter(({ type }) => type !== 'tool_result')
    if (results.length === 0) return (session.say(said), session)
    const ownCalls = callsOf(reply.content).flatMap(({ id, name }) => (this.#isOwn(name) ? id : []))
    return (await session.goOn(results, said, ownCalls, signal)) ? session : undefined
  }

  async #start(request: ModelRequest, signal: AbortSignal): Promise<Session> {
    const { run, forkOf } = this.options
    const { reply, news } = sinceLastReply(request.messages)
    const place = placeOf(reply)
    await this[Symbol.asyncDispose]()
    // It ends at once if it lacks the conversation.
    const resumed =
      place &&
      (await this.#open(request, [`--resume=${place.session}`, `--resume-session-at=${place.message}`], signal).catch(
        unlessEnded,
      ))
    const session = resumed ?? (await this.#open(request, forkOf && !reply ? forking(forkOf) : [], signal))
    if (place && !resumed)
      await run.emit({
        type: 'note',
        text: 'Claude Code no longer has this conversation, and was given a record of it.',
      })
    if (!reply && session.login === 'variable') await run.emit({ type: 'note', text: WHO_PAYS.variable })
    this.#countedUsd = await totalUsd(session, signal)
    session.say(resumed ? news : retell(request.messages))
    return session
  }

  async #open({ system, tools }: ModelRequest, args: string[], signal: AbortSignal): Promise<Session> {
    const about = await this.options.aboutFolder?.()
    const served = tools.filter(({ name }) => !this.#isOwn(name))
    const opening = {
      system: about ? `${system}\n\n${about}` : system,
      args,
      tools: about ? served.map(specForClaude) : served,
      ownTools: tools.map(({ name }) => name).filter((name) => this.#isOwn(name)),
      keepsInstructions: about !== undefined,
    }
    return (this.#session = await Session.open(this.program, opening, signal))
  }

  #isOwn(name: string): boolean {
    return this.options.aboutFolder !== undefined && OWN_TOOLS.includes(name)
  }

  /** Its own total also covers its summaries and searches. That goes on across a resume, so only the rise counts. */
  async #usageOf(reading: Reading, session: Session, signal: AbortSignal): Promise<Usage> {
    const usage = this.#listPrice(reading, session)
    const before = this.#countedUsd
    this.#countedUsd = await totalUsd(session, signal)
    return this.#countedUsd > before ? { ...usage, costUsd: this.#countedUsd - before } : usage
  }

  /** A subscription has no price, unless it has run into paid extra usage. */
  #listPrice({ model, tokens, isOverage }: Reading, { login }: Session): Usage {
    this.#isOverage = isOverage ?? this.#isOverage
    const usage = priced(model, tokens ?? {})
    return login === 'subscription' && !this.#isOverage ? { ...usage, costUsd: 0 } : usage
  }
}

function unlessEnded(error: unknown): undefined {
  if (!(error instanceof CliEnded)) throw error
}

/** Claude Code would also take a title or a path. */
function forking(session: string): string[] {
  if (!/^[\da-f-]{36}$/.test(session))
    throw new VibeError('usage', "That is not the id of a conversation of Claude Code's.")
  return [`--resume=${session}`, '--fork-session']
}

/** With a subscription the question would go to Anthropic at every step. */
async function totalUsd({ cli, login }: Session, signal: AbortSignal): Promise<number> {
  if (login === 'subscription') return 0
  const request = { subtype: 'get_usage', skip_behaviors: true }
  return (await cli.request<{ session: { total_cost_usd: number } }>(request, signal)).session.total_cost_usd
}

function sinceLastReply(messages: Message[]): { reply: Message | undefined; news: Message['content'] } {
  const at = messages.findLastIndex(({ role }) => role === 'assistant')
  return { reply: messages[at], news: messages.slice(at + 1).flatMap(({ content }) => content) }
}
