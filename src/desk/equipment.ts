import type { Tool } from '../agent/tool.ts'
import type { Assignment } from './assignment.ts'

export interface Equipment extends AsyncDisposable {
  /** The browser's, the user's MCP servers' and, once it is trusted, the repository's own. */
  tools: Tool[]
  /** The dev server's, which the agent's commands may reach too. */
  previewUrl?: string
  ports: number[]
}

/** What cannot start is noted in the run's log and left out. Disposing ends all but the dev server. */
export async function equip(_assignment: Assignment): Promise<Equipment> {
  return { tools: [], ports: [], async [Symbol.asyncDispose]() {} }
}
