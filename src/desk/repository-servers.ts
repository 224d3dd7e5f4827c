// The MCP servers that a repository names in its `.mcp.json`.
import { z } from 'zod'
import type { Endpoint } from '../agent/mcp/client.ts'
import { startInWorkspace } from '../agent/tools/command.ts'
import { addressOf, isAllowed, ruleFor } from '../system/network/hosts.ts'
import type { Site } from './assignment.ts'
import { fileAt } from './git/contents.ts'

const MAX_SERVERS = 20
/** The user's variables are not the repository's to have, so `${NAME}` gives its default or nothing. */
const Text = z.string().transform((text) => text.replaceAll(/\$\{\w+(?::-([^}]*))?\}/g, '$1'))
const Texts = z.record(z.string(), Text).default({})
const Entry = z.union([
  z.object({ command: Text, args: z.array(Text).default([]), env: Texts }),
  z.object({ url: Text.pipe(z.url({ protocol: /^https?$/ })), headers: Texts }),
])
const File = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) })

/** As they stood at the base commit, since the agent can write the worktree's file. */
export async function repositoryServers({ desk, worktree }: Site): Promise<[name: string, entry: unknown][]> {
  const text = (await fileAt(desk, worktree, worktree.baseCommit, '.mcp.json'))?.toString()
  try {
    return Object.entries(File.parse(JSON.parse(text ?? '{}')).mcpServers).slice(0, MAX_SERVERS)
  } catch {
    throw new Error('It is not JSON with an object "mcpServers".')
  }
}

export async function startRepositoryServer({ project, workspace }: Site, given: unknown): Promise<Endpoint> {
  const entry = Entry.safeParse(given).data
  if (!entry) throw new Error('Its entry has neither a command nor an address that can be used.')
  if ('url' in entry) {
    const address = addressOf(new URL(entry.url))
    if (isAllowed(project.hosts, address)) return entry
    throw new Error(`Its host, ${ruleFor(address)}, is not among those that the project's rules allow.`)
  }
  // Through `env`, so that they are set only inside the sandbox: bubblewrap itself would obey an LD_PRELOAD.
  const variables = Object.entries(entry.env).map(([name, value]) => `${name}=${value}`)
  const argv = ['env', '--', ...variables, entry.command, ...entry.args]
  return startInWorkspace({ ...workspace, commandFolder: '' }, argv, { speaksOnStdout: true })
}
