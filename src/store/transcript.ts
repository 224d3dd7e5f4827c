import type { RunEvent } from '../contracts/events.ts'
import { type Block, type Content, textOf, type ToolUseBlock } from '../contracts/messages.ts'
import type { Usage } from '../contracts/usage.ts'
import type { Db } from './database.ts'
import type { Run } from './run.ts'
import { addSpend } from './spend.ts'

/** By path, a hash of the content that the model last saw there. */
export type SeenFiles = Record<string, string>

export interface Entry {
  id: string
  role: 'user' | 'assistant' | 'summary'
  content: Block[]
  details: {
    /** Of the first message: the files that it quotes. */
    seen?: SeenFiles
    /** Of a reply: the size of the conversation up to its end, as the provider counted it. */
    tokens?: number
    cutShort?: boolean
    /** Of a summary: the position of the first message that it does not replace. */
    keptFrom?: number
  }
}

export interface CallResult {
  content: Content
  /** `failed`: it ran and went badly. `rejected`: it was malformed or not allowed, and did nothing. */
  status: 'ok' | 'failed' | 'rejected' | 'finished'
  value?: unknown
  seen?: SeenFiles
  changed?: string[]
}

interface StoredCall {
  id: string
  /** Null from the start of a call to its end, and so for good if the process died in between. */
  result: CallResult | null
}

/** One conversation of a run. Messages are only ever appended, and each is stored before it is acted on. */
export class Transcript {
  readonly entries: Entry[] = []
  readonly #calls = new Map<string, StoredCall>()

  private constructor(
    private readonly run: Run,
    private readonly conversation: string,
  ) {}

  static async load(run: Run, conversation: string): Promise<Transcript> {
    const transcript = new Transcript(run, conversation)
    const { db } = run.store
    const own = { run_id: run.id, conversation }
    const messages = db
      .selectFrom('messages')
      .selectAll()
      .where((row) => row.and(own))
      .orderBy('position')
    const calls = db
      .selectFrom('tool_runs')
      .selectAll()
      .where((row) => row.and(own))
      .orderBy('id')
    for (const { id, role, content, details } of await messages.execute())
      transcript.entries.push({
        id,
        role: role as Entry['role'],
        content: JSON.parse(content),
        details: JSON.parse(details),
      })
    for (const { id, message_id, call_id, result } of await calls.execute())
      transcript.#calls.set(message_id + call_id, { id, result: JSON.parse(result ?? 'null') })
    return transcript
  }

  /** Pass `spent` for what a model wrote. */
  async append(entry: Omit<Entry, 'id'>, spent?: { model: string; usage: Usage }): Promise<void> {
    const { run, conversation } = this
    const row = {
      ...run.newRow(),
      conversation,
      position: this.entries.length,
      role: entry.role,
      content: JSON.stringify(entry.content),
      details: JSON.stringify(entry.details),
    }
    const text = entry.role === 'assistant' ? textOf(entry.content) : ''
    const events: RunEvent[] = spent
      ? [{ type: 'model.replied', conversation, text, costUsd: spent.usage.costUsd }]
      : []
    await run.write(events, async (tx) => {
      await tx.insertInto('messages').values(row).execute()
      if (!spent) return
      await addSpend(tx, run, spent.model, spent.usage)
      await this.#dropDraft(tx)
    })
    this.entries.push({ ...entry, id: row.id })
  }

  /** Keeps the text of a reply that is still arriving, for a reader who joins late or after a crash. */
  saveDraft(content: Block[]): Promise<void> {
    const row = { ...this.run.newRow(), conversation: this.conversation, content: JSON.stringify(content) }
    return this.run.write([], async (tx) => {
      await this.#dropDraft(tx)
      await tx.insertInto('message_drafts').values(row).execute()
    })
  }

  /** Undefined for a call that has not started, and null for one that started and never ended. */
  resultOf(reply: Entry, call: ToolUseBlock): CallResult | null | undefined {
    return this.#calls.get(reply.id + call.id)?.result
  }

  results(): CallResult[] {
    return [...this.#calls.values()].flatMap(({ result }) => result ?? [])
  }

  async startCall(reply: Entry, call: ToolUseBlock, summary: string): Promise<void> {
    const { run, conversation } = this
    const { name } = call
    const row = {
      ...run.newRow(),
      conversation,
      message_id: reply.id,
      call_id: call.id,
      name,
      input: JSON.stringify(call.input),
    }
    await run.write([{ type: 'tool.started', conversation, call: row.id, name, summary }], (tx) =>
      tx.insertInto('tool_runs').values(row).execute(),
    )
    this.#calls.set(reply.id + call.id, { id: row.id, result: null })
  }

  async endCall(reply: Entry, call: ToolUseBlock, result: CallResult): Promise<void> {
    const stored = this.#calls.get(reply.id + call.id)!
    const failed = result.status === 'failed' || result.status === 'rejected'
    await this.run.write(
      [{ type: 'tool.finished', conversation: this.conversation, call: stored.id, name: call.name, failed }],
      (tx) =>
        tx
          .updateTable('tool_runs')
          .set({ result: JSON.stringify(result) })
          .where('id', '=', stored.id)
          .execute(),
    )
    stored.result = result
  }

  /** For a call that stopped to ask before it did anything, and will start afresh. */
  async withdrawCall(reply: Entry, call: ToolUseBlock): Promise<void> {
    const { id } = this.#calls.get(reply.id + call.id)!
    await this.run.write([], (tx) => tx.deleteFrom('tool_runs').where('id', '=', id).execute())
    this.#calls.delete(reply.id + call.id)
  }

  async #dropDraft(tx: Db): Promise<void> {
    await tx
      .deleteFrom('message_drafts')
      .where('run_id', '=', this.run.id)
      .where('conversation', '=', this.conversation)
      .execute()
  }
}
