import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/sdk/types.js'
import { errorMessage } from '../../contracts/errors.ts'
import type { Send } from '../../system/network/fence.ts'
import type { Service } from '../../system/service.ts'

/** `npx` may have to fetch the server first. */
const START_MS = 60_000
const CALL_MS = 600_000
const MAX_TOOLS = 200
const SHOWN_LINES = 15

export type Endpoint = Service | { url: string; headers: Record<string, string> }

export interface Connection {
  tools: McpTool[]
  call(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>
  /** Ends the server's processes too. */
  close(): Promise<void>
}

/** The SDK's own transport starts the program itself, outside any sandbox, and ends only that one process. */
function overPipes(service: Service): Transport {
  const buffer = new ReadBuffer()
  function receive(chunk: Buffer): void {
    try {
      buffer.append(chunk)
    } catch {
      return void service.stop()
    }
    for (;;)
      try {
        const message = buffer.readMessage()
        if (!message) return
        transport.onmessage?.(message)
      } catch {
        // Servers print lines that are no messages.
      }
  }
  const transport: Transport = {
    async start() {
      service.stdout.on('data', receive)
      void service.ended.then(() => transport.onclose?.())
    },
    send: async (message) => void service.stdin.write(serializeMessage(message)),
    close: () => service.stop(),
  }
  return transport
}

async function connect(
  transport: Transport,
  signal: AbortSignal,
  explain: (error: unknown) => Error,
): Promise<Connection> {
  const client = new Client({ name: 'vibebox', version: '1' })
  const tools: McpTool[] = []
  // The SDK never stops listening to a signal, and would cancel requests that have long been answered.
  async function request<T>(outer: AbortSignal, send: (signal: AbortSignal) => Promise<T>): Promise<T> {
    outer.throwIfAborted()
    const inner = new AbortController()
    const { promise: aborted, reject } = Promise.withResolvers<never>()
    const abort = (): void => (inner.abort(outer.reason), reject(outer.reason))
    outer.addEventListener('abort', abort)
    try {
      return await Promise.race([send(inner.signal), aborted])
    } catch (error) {
      throw explain(error)
    } finally {
      outer.removeEventListener('abort', abort)
    }
  }
  const starting = AbortSignal.any([signal, AbortSignal.timeout(START_MS)])
  try {
    await request(starting, (signal) => client.connect(transport, { signal }))
    let cursor: string | undefined
    while (client.getServerCapabilities()?.tools && tools.length < MAX_TOOLS) {
      const page = await request(starting, (signal) => client.listTools({ cursor }, { signal }))
      tools.push(...page.tools)
      if (!(cursor = page.nextCursor)) break
    }
  } catch (error) {
    await transport.close()
    throw error
  }
  return {
    tools: tools.slice(0, MAX_TOOLS),
    call: (name, input, outer) =>
      request(outer, (signal) =>
        client.callTool({ name, arguments: input }, undefined, { signal, timeout: CALL_MS }),
      ) as Promise<CallToolResult>,
    close: () => transport.close(),
  }
}

/** Errors can quote the server, so mask its secrets in them. */
export async function connectMcp(endpoint: Endpoint, signal: AbortSignal, send?: Send): Promise<Connection> {
  if (!('url' in endpoint)) {
    let how: string | undefined
    void endpoint.ended.then((said) => (how = said))
    return connect(overPipes(endpoint), signal, (error) => {
      // Whole lines, since part of a secret could not be masked.
      const printed = endpoint.output().trim().split('\n').slice(-SHOWN_LINES).join('\n')
      return new Error(`${how ? `Its program ended (${how}).` : errorMessage(error)} ${printed}`.trim())
    })
  }
  const [url, options] = [new URL(endpoint.url), { requestInit: { headers: endpoint.headers }, fetch: send }]
  const explain = (error: unknown): Error => error as Error
  return connect(new StreamableHTTPClientTransport(url, options), signal, explain).catch((error) => {
    // A server of the older kind takes no POST at its address.
    if (!(error instanceof StreamableHTTPError && [404, 405].includes(error.code!))) throw error
    return connect(new SSEClientTransport(url, options), signal, explain)
  })
}
