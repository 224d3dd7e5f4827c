import { type Block, callsOf } from '../../../contracts/messages.ts'
import type { Tokens } from '../../../models/prices.ts'
import { failure, hopeless } from './failures.ts'
import type { Started } from './launch.ts'
import type { ApiUsage, Line, StreamEvent } from './protocol.ts'

/** A point in Claude Code's history. */
export interface Place {
  session: string
  message: string
}

export interface Listener {
  onText?(piece: string): void
  onRetry(reason: string, waitMs: number): Promise<void>
}

/** Gathers one reply: all that the model says until it calls tools or the turn ends. */
export class Reading {
  readonly content: Block[] = []
  place: Place | undefined
  model = ''
  isRefusal = false
  isOverage: boolean | undefined
  /** One for each request. Claude Code makes another by itself after a reply that broke off. */
  readonly #counts: ApiUsage[] = []
  #error: string | undefined
  #resetsAt: number | undefined

  constructor(
    private readonly login: Started['login'],
    private readonly listener: Listener,
  ) {}

  get tokens(): Tokens | undefined {
    if (this.#counts.length === 0) return undefined
    const sum = (key: keyof ApiUsage): number => this.#counts.reduce((total, count) => total + (count[key] ?? 0), 0)
    return {
      inputTokens: sum('input_tokens'),
      outputTokens: sum('output_tokens'),
      cacheReadTokens: sum('cache_read_input_tokens'),
      cacheWriteTokens: sum('cache_creation_input_tokens'),
    }
  }

  /** True once the reply is whole. */
  async add(line: Line): Promise<boolean> {
    if (line.type === 'stream_event') return this.#addEvent(line.event)
    if (line.type === 'assistant') {
      this.#error = line.error
      if (line.error) return false
      this.content.push(...line.message.content.filter(isKept))
      this.place = { session: line.session_id, message: line.uuid }
    } else if (line.type === 'rate_limit_event') {
      const { status, resetsAt, isUsingOverage = false } = line.rate_limit_info
      this.isOverage = isUsingOverage
      this.#resetsAt = status === 'rejected' && !isUsingOverage ? resetsAt : undefined
    } else if (line.type === 'system' && line.subtype === 'api_retry') {
      const reason = hopeless(line, this.login)
      if (reason) throw reason
      await this.listener.onRetry(
        `Claude Code's request failed (${line.error.replaceAll('_', ' ')}).`,
        line.retry_delay_ms,
      )
    } else if (line.type === 'result' && line.is_error && !this.isRefusal)
      throw failure(this.#error, line.result ?? line.errors?.join(' ') ?? '', this.login, this.#resetsAt)
    return line.type === 'result'
  }

  #addEvent(event: StreamEvent): boolean {
    if (event.type === 'message_start') {
      this.model = event.message.model
      this.#counts.push({ ...event.message.usage })
    } else if (event.type === 'content_block_delta' && event.delta.text) this.listener.onText?.(event.delta.text)
    else if (event.type === 'message_delta') {
      const counted = Object.entries(event.usage).filter(([, count]) => count)
      Object.assign(this.#counts.at(-1) ?? {}, Object.fromEntries(counted))
      this.isRefusal = event.delta.stop_reason === 'refusal'
    }
    return event.type === 'message_stop' && callsOf(this.content).length > 0
  }
}

/** Thinking stays in Claude Code's own history. */
const isKept = (block: Block): boolean =>
  block.type === 'tool_use' || (block.type === 'text' && block.text.trim() !== '')
