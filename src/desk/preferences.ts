import { DEFAULT_DESK_SETTINGS, type DeskSettings } from '../contracts/projects.ts'
import type { Store } from '../store/store.ts'

/** Each setting has a row of its own, so that a change to one cannot undo a change to another. */
const PREFIX = 'desk '

export async function readPreferences({ db }: Store): Promise<DeskSettings> {
  const rows = await db.selectFrom('preferences').selectAll().where('name', 'like', `${PREFIX}%`).execute()
  const chosen = rows.map(({ name, value }) => [name.slice(PREFIX.length), JSON.parse(value)])
  return { ...DEFAULT_DESK_SETTINGS, ...Object.fromEntries(chosen) }
}

export async function changePreferences(store: Store, changes: Partial<DeskSettings>): Promise<void> {
  await store.commit('desk', [{ type: 'project.changed' }], async (tx) => {
    for (const [name, chosen] of Object.entries(changes)) {
      const value = JSON.stringify(chosen)
      await tx
        .insertInto('preferences')
        .values({ name: PREFIX + name, value })
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
        .execute()
    }
  })
}
