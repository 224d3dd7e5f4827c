import { findEngine } from '../../agent/engines/connect.ts'
import { VibeError } from '../../contracts/errors.ts'
import { mcpSecrets } from '../../desk/mcp-servers.ts'
import { Redactor } from '../../system/redactor.ts'
import type { Crew } from '../crew.ts'
import { readSecrets } from '../secrets.ts'

export const secretsOf = (crew: Crew, projectId: string): string[] => [
  ...Object.values(readSecrets(crew, projectId)).filter((secret) => secret !== undefined),
  ...mcpSecrets(crew.desk, projectId),
]

/** Without the project's secrets and the model's key. */
export function masked(crew: Crew, projectId: string, text: string): string {
  let redactor = new Redactor()
  try {
    redactor = findEngine(crew.settings)?.redactor ?? redactor
  } catch (error) {
    // A model that is wrongly set up is reported by whatever needs it.
    if (!(error instanceof VibeError)) throw error
  }
  return redactor.with(secretsOf(crew, projectId)).text(text)
}
