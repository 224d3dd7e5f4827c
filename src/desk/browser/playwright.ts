import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js'
import { type Connection, connectMcp } from '../../agent/mcp/client.ts'
import { prepareBrowser } from '../../system/browser.ts'
import type { Site } from '../assignment.ts'
import type { DevServer } from './dev-server.ts'

/** Each tool's description is paid for in every request. */
const OFFERED = `navigate snapshot click type press_key select_option hover drag wait_for handle_dialog resize evaluate
  take_screenshot console_messages network_requests`
  .split(/\s+/)
  .map((name) => `browser_${name}`)
const SHOWN_CHARS = 4000

/** The same for every run, so only the first has to start a server to learn it. */
let offered: McpTool[] | undefined

/** The model cannot read the browser's files, so it is not told that it can have results saved to them. */
function withoutFiles({ inputSchema, ...tool }: McpTool): McpTool {
  const { filename: _, ...properties } = inputSchema.properties ?? {}
  return { ...tool, inputSchema: { ...inputSchema, properties } }
}

/** Playwright's MCP server, with a browser that reaches only this dev server. Both start when they are first needed. */
export async function openBrowser(site: Site, server: DevServer, signal: AbortSignal): Promise<Connection> {
  const start = await prepareBrowser(site.workspace.sandbox, site.desk.settings.env, server.port!)
  let connection: Promise<Connection> | undefined
  const connected = (): Promise<Connection> =>
    (connection ??= start().then((service) => {
      void service.ended.then(() => (connection = undefined))
      return connectMcp(service, signal)
    }))
  offered ??= (await connected()).tools.filter(({ name }) => OFFERED.includes(name)).map(withoutFiles)
  return {
    tools: offered,
    async call(name, input, cancelled) {
      if (name !== 'browser_navigate') return (await connected()).call(name, input, cancelled)
      // The agent may have mended whatever ended the dev server.
      await server.start(site)
      const [browser, { status, output }] = await Promise.all([connected(), server.settled(cancelled)])
      if (status !== 'up') throw new Error(`The dev server is not up.\n${output.slice(-SHOWN_CHARS)}`)
      const url = URL.parse(String(input.url), server.url)
      // A dev server prints the port that it has in its own sandbox.
      if (url && ['localhost', '127.0.0.1'].includes(url.hostname)) url.host = new URL(server.url!).host
      const opened = await browser.call(name, { url: url?.href ?? input.url }, cancelled)
      return opened.isError ? opened : browser.call('browser_snapshot', {}, cancelled)
    },
    close: async () => (await connection?.catch(() => undefined))?.close(),
  }
}
