// The user's own MCP servers. They hold secrets, so they are kept whole with the other secrets.
import type { McpServer, ShownMcpServer } from '../contracts/engine.ts'
import { NotFound, VibeError } from '../contracts/errors.ts'
import { settingsFor } from '../store/fence.ts'
import { secretsOf } from '../store/secrets/secrets.ts'
import { checkAddress } from '../system/network/fence.ts'
import type { Desk } from './desk.ts'
import { findProject } from './records.ts'

export const BROWSER_SERVER = 'playwright'
const MAX_SERVERS = 20
const VARIABLE = /^[A-Za-z_]\w*$/
const HEADER = /^[\w!#$%&'*+.^`|~-]+$/

export const readMcpServers = async ({ settings }: Desk, projectId: string): Promise<McpServer[]> =>
  (await secretsOf(settings).read<McpServer[]>(`mcp-servers/${projectId}`)) ?? []

async function change(desk: Desk, projectId: string, edit: (servers: McpServer[]) => McpServer[]): Promise<void> {
  await findProject(desk.store, projectId)
  await secretsOf(desk.settings).change<McpServer[]>(`mcp-servers/${projectId}`, (old = []) => {
    const servers = edit(old)
    return servers.length > 0 ? servers : undefined
  })
  await desk.store.commit(projectId, [{ type: 'project.changed' }], async () => {})
}

function faultOf({ name, command, args, url, secrets }: McpServer): string | undefined {
  if (name === BROWSER_SERVER) return `The name ${name} belongs to the built-in browser. Choose another.`
  if (!command?.trim() === !url) return 'An MCP server needs either a command or an address.'
  if ([command ?? '', ...args].some((word) => word.includes('\0'))) return 'A command cannot hold a NUL character.'
  if (url && (new URL(url).username || new URL(url).password))
    return 'An address is shown in the settings, so it cannot hold a password. Put that in a header.'
  for (const [key, value] of Object.entries(secrets)) {
    if (!(url ? HEADER : VARIABLE).test(key)) return `"${key}" cannot be the name of a ${url ? 'header' : 'variable'}.`
    if (!value) return `${key} needs a value.`
    if (value.includes('\0') || (url && /[^ -~]/.test(value)))
      return `The value of ${key} holds a character that it cannot.`
  }
  return undefined
}

/** A secret that is sent with no value keeps the one that it had. */
export async function saveMcpServer(desk: Desk, projectId: string, given: McpServer): Promise<void> {
  if (given.url) await checkAddress(await settingsFor(desk, projectId), given.url)
  return change(desk, projectId, (servers) => {
    const old = new Map(Object.entries(servers.find(({ name }) => name === given.name)?.secrets ?? {}))
    const secrets = Object.entries(given.secrets).map(([key, value]) => [key, value || (old.get(key) ?? '')])
    const server = { ...given, secrets: Object.fromEntries(secrets) }
    const others = servers.filter(({ name }) => name !== given.name)
    const fault = others.length < MAX_SERVERS ? faultOf(server) : `A project can have ${MAX_SERVERS} MCP servers.`
    if (fault) throw new VibeError('usage', fault)
    return [...others, server].toSorted((a, b) => a.name.localeCompare(b.name))
  })
}

export function removeMcpServer(desk: Desk, projectId: string, name: string): Promise<void> {
  return change(desk, projectId, (servers) => {
    if (!servers.some((server) => server.name === name)) throw new NotFound('There is no such MCP server.')
    return servers.filter((server) => server.name !== name)
  })
}

/** For a project that is removed. */
export const forgetMcpServers = ({ settings }: Desk, projectId: string): Promise<void> =>
  secretsOf(settings).write(`mcp-servers/${projectId}`, undefined)

export const shownMcpServers = async (desk: Desk, projectId: string): Promise<ShownMcpServer[]> =>
  (await readMcpServers(desk, projectId)).map(({ secrets, ...server }) => ({
    ...server,
    secretNames: Object.keys(secrets),
  }))

/** A token may come back without the scheme that stood before it. */
export const mcpSecrets = async (desk: Desk, projectId: string): Promise<string[]> =>
  (await readMcpServers(desk, projectId))
    .flatMap(({ secrets }) => Object.values(secrets))
    .flatMap((value) => [...new Set([value, value.replace(/^(Bearer|Basic|Token) +/i, '')])])
