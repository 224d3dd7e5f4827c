// Where an app is known outside its folder: the store's list of projects, and the desktop's menu.
import { join } from 'node:path'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import { remove, writeAtomic } from '../../system/files.ts'
import type { Settings } from '../../system/settings.ts'
import { menuEntry } from '../package/launcher.ts'
import type { AppFolder } from './folder.ts'

/** Also takes in an app that was moved, or made by another VibeBox. */
export async function registerApp(
  db: Db,
  { path: folder }: AppFolder,
  id: string,
  name: string,
  seat: string | null,
): Promise<void> {
  await db
    .insertInto('projects')
    .values({ id, kind: 'app', name, folder, seat, created_at: now() })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ name, folder, ...(seat && { seat }) }))
    .execute()
}

export const menuFileOf = ({ userDataDir }: Settings, id: string): string =>
  join(userDataDir, 'applications', `${id}.desktop`)

export function addToMenu(settings: Settings, app: AppFolder): void {
  const { id, plan } = app.readProject()
  // Others decide what such an app may do, so this machine's desktop must not start it.
  if (settings.isFenced) return remove(menuFileOf(settings, id))
  writeAtomic(menuFileOf(settings, id), menuEntry({ ...plan!, id }, app.release))
}
