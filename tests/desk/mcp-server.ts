import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'

/** A real MCP server whose tools are these functions. */
function serverOf(tools) {
  const server = new Server({ name: 'test', version: '1' }, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })),
  }))
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => ({
    content: [{ type: 'text', text: String(await tools[params.name]()) }],
  }))
  return server
}

export const overHttp = (toolsFor) =>
  Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    async fetch(request) {
      if (request.method !== 'POST') return new Response(null, { status: 405 })
      const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true })
      await serverOf(toolsFor(request)).connect(transport)
      return transport.handleRequest(request)
    },
  })

if (import.meta.main) {
  console.log('A line that is no message')
  await serverOf({
    where: () => JSON.stringify({ pid: process.pid, cwd: process.cwd(), env: process.env }),
    flood: () => 'x'.repeat(2_000_000),
    wait: () => new Promise(() => {}),
  }).connect(new StdioServerTransport())
}
