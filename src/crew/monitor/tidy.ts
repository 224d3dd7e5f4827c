// Drops what Crew no longer needs, a little at a time, so that the daemon goes on answering.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { lastSeq } from '../../store/follow.ts'
import { forgetEnded } from '../../store/queue.ts'
import { now, type Store } from '../../store/store.ts'
import { listFiles, remove } from '../../system/files.ts'
import type { Crew } from '../crew.ts'
import { DAY } from './durations.ts'
import { logsFolder } from './log-lines.ts'

const BATCH = 2000
const EVENTS_KEPT_MS = DAY
const LOGS_KEPT_MS = 3 * DAY

const ago = (ms: number): string => new Date(Date.now() - ms).toISOString()

/** The events up to this number have been gone through. */
const tidiedSeq = new WeakMap<Store, number>()

export const forgetLogs = ({ settings }: Crew, projectId: string): void =>
  remove(join(logsFolder(settings), encodeURIComponent(projectId)))

export async function tidy({ store, settings }: Pick<Crew, 'store' | 'settings'>, signal: AbortSignal): Promise<void> {
  const { db } = store
  async function repeat(step: () => Promise<boolean>): Promise<void> {
    while (!signal.aborted && (await step())) await Bun.sleep(1)
  }

  await repeat(() => forgetEnded(db, BATCH))
  const oldSamples = db.selectFrom('samples').select('id').where('expires_at', '<', now())
  const batch = db.deleteFrom('samples').where('id', 'in', oldSamples.limit(BATCH))
  await repeat(async () => (await batch.executeTakeFirstOrThrow()).numDeletedRows > 0n)

  const logs = logsFolder(settings)
  for (const name of existsSync(logs) ? listFiles(logs) : [])
    if (Bun.file(join(logs, name)).lastModified < Date.now() - LOGS_KEPT_MS) remove(join(logs, name))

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
