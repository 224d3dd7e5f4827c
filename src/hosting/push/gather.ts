// Turns stored events into notices. How far that has come is stored with them, so none is lost or made twice.
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { newId, now, type Store } from '../../store/store.ts'
import { payloadOf } from './message.ts'
import { type News, newsIn } from './news.ts'

export const CURSOR = 'push'
/** Longer than any news is looked back for. */
const TOLD_MS = 2 * 24 * 60 * 60_000
const AT_ONCE = 500

/** Roles, and whether a device still wants it, are checked when it is sent. */
async function address(tx: Db, news: News): Promise<void> {
  const { key, at, kind, projectId, userId, about, tag } = news
  const told = tx.insertInto('push_told').values({ id: key, created_at: now() })
  const isNew = await told
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst()
  if (!isNew) return
  const members = tx.selectFrom('members').select('user_id').where('project_id', '=', projectId)
  const devices = await tx
    .selectFrom('push_devices')
    .select('id')
    .where((row) =>
      projectId ? row('user_id', '=', OPERATOR).or('user_id', 'in', members) : row('user_id', '=', userId!),
    )
    .where('kinds', 'like', `%"${kind}"%`)
    .where('created_at', '<=', at)
    .execute()
  const notice = { kind, project_id: projectId, about, tag, message: payloadOf(news), created_at: at }
  for (const { id } of devices) {
    await tx
      .deleteFrom('push_notices')
      .where((row) => row.and({ device_id: id, tag }))
      .execute()
    await tx
      .insertInto('push_notices')
      .values({ ...notice, id: newId(), device_id: id })
      .execute()
  }
}

async function untold(db: Db, all: News[]): Promise<News[]> {
  const told = new Set<string>()
  for (let from = 0; from < all.length; from += AT_ONCE) {
    const keys = all.slice(from, from + AT_ONCE).map(({ key }) => key)
    for (const { id } of await db.selectFrom('push_told').select('id').where('id', 'in', keys).execute()) told.add(id)
  }
  return all.filter(({ key }) => !told.has(key))
}

export async function gather(store: Store, signal: AbortSignal): Promise<void> {
  const { db } = store
  while (!signal.aborted) {
    const cursor = await db.selectFrom('counters').select('value').where('name', '=', CURSOR).executeTakeFirst()
    const events = cursor ? await store.eventsAfter(cursor.value, AT_ONCE) : []
    if (events.length === 0) return
    const found = await untold(db, await newsIn(store, events))
    await db.transaction().execute(async (tx) => {
      const moved = await tx
        .updateTable('counters')
        .set({ value: events.at(-1)!.seq })
        .where((row) => row.and({ name: CURSOR, value: cursor!.value }))
        .returning('name')
        .executeTakeFirst()
      // Otherwise another node was quicker.
      if (!moved || found.length === 0) return
      for (const news of found) await address(tx, news)
      await tx
        .deleteFrom('push_told')
        .where('created_at', '<', new Date(Date.now() - TOLD_MS).toISOString())
        .execute()
    })
  }
}
