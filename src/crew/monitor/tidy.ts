// Drops what Crew no longer needs, a little at a time, so that the daemon goes on answering.
import { lastSeq } from '../../store/follow.ts'
import { now, type Store } from '../../store/store.ts'

const BATCH = 2000
const HOUR_MS = 60 * 60_000
const KEYS_KEPT_MS = 30 * 24 * HOUR_MS
const EVENTS_KEPT_MS = 24 * HOUR_MS

const ago = (ms: number): string => new Date(Date.now() - ms).toISOString()

/** The events up to this number have been gone through. */
const tidiedSeq = new WeakMap<Store, number>()

export async function tidy(store: Store, signal: AbortSignal): Promise<void> {
  const { db } = store
  async function repeat(step: () => Promise<boolean>): Promise<void> {
    while (!signal.aborted && (await step())) await Bun.sleep(1)
  }

  const endedJobs = db
    .selectFrom('queue')
    .select('id')
    .where('status', 'in', ['done', 'failed'])
    // Only the id of a job with a key has a space.
    .where((row) =>
      row.or([
        row('created_at', '<', ago(KEYS_KEPT_MS)),
        row('id', 'not like', '% %').and('created_at', '<', ago(HOUR_MS)),
      ]),
    )
  const oldSamples = db.selectFrom('samples').select('id').where('expires_at', '<', now())
  for (const batch of [
    db.deleteFrom('queue').where('id', 'in', endedJobs.limit(BATCH)),
    db.deleteFrom('samples').where('id', 'in', oldSamples.limit(BATCH)),
  ])
    await repeat(async () => (await batch.executeTakeFirstOrThrow()).numDeletedRows > 0n)

  const last = await lastSeq(store)
  await repeat(async () => {
    const from = tidiedSeq.get(store) ?? 0
    const to = Math.min(from + BATCH, last)
    const stretch = db.selectFrom('events').select('seq').where('seq', '>', from).where('seq', '<=', to)
    const old = stretch.where('created_at', '<', ago(EVENTS_KEPT_MS))
    const changes = old.where('event', '=', JSON.stringify({ type: 'crew.changed' }))
    const isRecent = await stretch.where('created_at', '>=', ago(EVENTS_KEPT_MS)).limit(1).executeTakeFirst()
    await db.deleteFrom('events').where('seq', 'in', changes).execute()
    if (!isRecent) tidiedSeq.set(store, to)
    return !isRecent && to < last
  })
}
