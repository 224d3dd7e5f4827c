// Fenced work is what someone other than the operator may have shaped. docs/hosting/fence.md has its rules.
import type { Settings } from '../system/settings.ts'
import type { Db } from './database.ts'
import type { Store } from './store.ts'

export const fenced = (settings: Settings): Settings => ({ ...settings, isFenced: true })

/** Work can outlast its project, which then can no longer say that it was fenced. So one that is gone counts as that. */
export async function isFenced(db: Db, projectId: string): Promise<boolean> {
  const row = await db.selectFrom('projects').select('fenced_at').where('id', '=', projectId).executeTakeFirst()
  return row?.fenced_at !== null
}

/** The settings that a project's work must be given. */
export const settingsFor = async (
  { store, settings }: { store: Store; settings: Settings },
  projectId: string,
): Promise<Settings> => ((await isFenced(store.db, projectId)) ? fenced(settings) : settings)

/** Whether the project has been fenced since its work was given these settings. */
export const wasFencedSince = async (db: Db, projectId: string, settings: Settings): Promise<boolean> =>
  settings.isHosted && !settings.isFenced && isFenced(db, projectId)
