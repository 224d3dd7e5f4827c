// Serves replies on loopback as Anthropic's API does, so that the product's own engine is what reads them.
export type Block = { type: 'text'; text: string } | { type: 'tool_use'; name: string; input: Record<string, unknown> }
export type Heard = { type: string; text?: string; content?: string | Heard[]; is_error?: boolean }

export interface ModelRequest {
  model: string
  tools?: { name: string }[]
  messages: { role: string; content: Heard[] }[]
}

/** A text is why there is no reply. */
type Choose = (request: ModelRequest) => Promise<Block[] | string>

/** No model is asked, so nothing is counted and nothing shows as spent. */
const usage = { input_tokens: 0, output_tokens: 0 }

async function* events(blocks: Block[], model: string, paceMs: number): AsyncGenerator<Record<string, unknown>> {
  const id = crypto.randomUUID()
  yield { type: 'message_start', message: { id, type: 'message', role: 'assistant', model, content: [], usage } }
  await Bun.sleep(paceMs)
  for (const [index, block] of blocks.entries()) {
    const empty = block.type === 'text' ? { text: '' } : { id: `toolu_${id}_${index}`, input: {} }
    yield { type: 'content_block_start', index, content_block: { ...block, ...empty } }
    const deltas =
      block.type === 'text'
        ? block.text.split(/(?= )/).map((text) => ({ type: 'text_delta', text }))
        : [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
    for (const delta of deltas) {
      yield { type: 'content_block_delta', index, delta }
      await Bun.sleep(paceMs / 100)
    }
    yield { type: 'content_block_stop', index }
  }
  const stop_reason = blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn'
  yield { type: 'message_delta', delta: { stop_reason }, usage }
  yield { type: 'message_stop' }
}

/** Gives its address. Each reply begins after `paceMs`, so that the log can be followed. */
export function serveReplies(choose: Choose, paceMs: number): string {
  return Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    development: false,
    async fetch(incoming) {
      const request = (await incoming.json()) as ModelRequest
      const reply = await choose(request)
      if (typeof reply === 'string')
        return Response.json(
          { type: 'error', error: { type: 'invalid_request_error', message: reply } },
          { status: 400 },
        )
      async function* lines(blocks: Block[]): AsyncGenerator<string> {
        for await (const event of events(blocks, request.model, paceMs))
          yield `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`
      }
      // Bun streams a generator, though the DOM's types do not know it.
      return new Response(lines(reply) as unknown as ReadableStream, {
        headers: { 'content-type': 'text/event-stream' },
      })
    },
  }).url.origin
}
