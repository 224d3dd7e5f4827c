import { DEFAULT_DESK_SETTINGS, type DeskSettings } from '../contracts/projects.ts'
import type { Store } from '../store/store.ts'

const NAME = 'desk'

export async function readPreferences({ db }: Store): Promise<DeskSettings> {
  const row = await db.selectFrom('preferences').select('value').where('name', '=', NAME).executeTakeFirst()
  return { ...DEFAULT_DESK_SETTINGS, ...JSON.parse(row?.value ?? '{}') }
}

export async function changePreferences(store: Store, changes: Partial<DeskSettings>): Promise<void> {
  const value = JSON.stringify({ ...(await readPreferences(store)), ...changes })
  await store.commit(NAME, [{ type: 'project.changed' }], (tx) =>
    tx
      .insertInto('preferences')
      .values({ name: NAME, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute(),
  )
}
