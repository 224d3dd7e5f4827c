import { z } from 'zod'

export const EngineName = z.enum(['built-in', 'claude-code'])
export type EngineName = z.infer<typeof EngineName>

const McpName = z.string().regex(/^[a-z][a-z0-9-]{0,30}$/, 'Use lower-case letters, digits and hyphens.')

/** Either a program to start or an address. */
export const McpServer = z.object({
  name: McpName,
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  url: z.url({ protocol: /^https?$/ }).optional(),
  /** A program's variables, or an address's headers. Their values never leave the daemon. */
  secrets: z.record(z.string(), z.string()).default({}),
})
export type McpServer = z.infer<typeof McpServer>

export const ShownMcpServer = McpServer.omit({ secrets: true }).extend({ secretNames: z.array(z.string()) })
export type ShownMcpServer = z.infer<typeof ShownMcpServer>

/** A conversation in Claude Code's own history. */
export const ClaudeSession = z.object({
  id: z.string(),
  title: z.string(),
  folder: z.string(),
  branch: z.string().nullable(),
  updatedAt: z.string(),
})
export type ClaudeSession = z.infer<typeof ClaudeSession>

export const NO_CLAUDE_CODE =
  "A shared project cannot use Claude Code, which runs outside the sandbox on the operator's own login. It needs the built-in engine, and a model with a key."
