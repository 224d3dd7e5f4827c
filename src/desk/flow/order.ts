import { sql } from 'kysely'
import type { Store } from '../../store/store.ts'
import { saveTask, type TaskRow } from '../records.ts'

/** Halving a gap for ever would run out of digits. */
const LEAST_GAP = 1e-6

/** Puts a card just above another of its column. With no such card, it goes last. */
export async function placeBefore(store: Store, task: TaskRow, before: string | null): Promise<void> {
  if (before === task.id) return
  const column = { project_id: task.project_id, stage: task.stage }
  const others = store.db
    .selectFrom('tasks')
    .select('position')
    .where((row) => row.and(column))
    .where('id', '!=', task.id)
  const next = (await others.where('id', '=', before ?? '').executeTakeFirst())?.position
  const above = next === undefined ? others : others.where('position', '<', next)
  const previous = (await above.orderBy('position', 'desc').limit(1).executeTakeFirst())?.position
  if (next === undefined || previous === undefined) {
    await saveTask(store, task, { position: next === undefined ? (previous ?? 0) + 1 : next - 1 })
  } else if (next - previous > LEAST_GAP) {
    await saveTask(store, task, { position: (previous + next) / 2 })
  } else {
    await saveTask(store, task, { position: next + 1 }, (tx) =>
      tx
        .updateTable('tasks')
        .set({ position: sql`position + 2` })
        .where((row) => row.and(column))
        .where('id', '!=', task.id)
        .where('position', '>=', next)
        .execute(),
    )
  }
}
