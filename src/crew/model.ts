import { findProject } from '../desk/records.ts'
import { chosenProvider } from '../models/connect.ts'
import type { Crew } from './crew.ts'

/** A project whose engine is Claude Code needs no connected model. */
export async function hasModel({ store, settings }: Crew, projectId: string): Promise<boolean> {
  if ((await findProject(store, projectId)).engine === 'claude-code') return true
  try {
    return (await chosenProvider(settings)) !== undefined
  } catch {
    // A broken connection must not silence an alert.
    return false
  }
}
