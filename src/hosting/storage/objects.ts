// S3's objects, and the rows that list them. A row comes before its object and goes after it, so no object is orphaned.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { now, type Store } from '../../store/store.ts'
import type { Local } from './local.ts'
import { within } from './s3.ts'

const UPLOAD_TIMEOUT_MS = 15 * 60_000
const DELETE_TIMEOUT_MS = 30_000
/** As long as a node keeps its own. */
const SERVICE_LOGS_KEPT_MS = 3 * 24 * 3600_000
const BATCH = 200

/** True if it was sent. */
export async function upload(store: Store, s3: Bun.S3Client, { key, path }: Local): Promise<boolean> {
  const stats = existsSync(path) && realpathSync(path) === path && statSync(path)
  if (!stats || !stats.isFile()) return false
  const version = `${stats.size} ${stats.mtimeMs}`
  const known = await store.db.selectFrom('stored_files').selectAll().where('id', '=', key).executeTakeFirst()
  if (known?.version === version) return false
  const [kind, owner] = key.split('/') as [string, string]
  const note = (stored: string | null): Promise<unknown> =>
    store.db
      .insertInto('stored_files')
      .values({ id: key, kind, owner, version: stored, created_at: now() })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ version: stored }))
      .execute()
  if (!known) await note(null)
  await within(UPLOAD_TIMEOUT_MS, s3.write(key, Bun.file(path)))
  await note(version)
  return true
}

export async function drop(store: Store, s3: Bun.S3Client, keys: string[]): Promise<void> {
  for (const key of keys) {
    await within(DELETE_TIMEOUT_MS, s3.delete(key))
    await store.db.deleteFrom('stored_files').where('id', '=', key).execute()
  }
}

/** Deletes the files whose run has lost its log, or whose project has gone. By default of every owner. */
export async function dropOrphans(store: Store, s3: Bun.S3Client, owner?: string): Promise<void> {
  const old = new Date(Date.now() - SERVICE_LOGS_KEPT_MS).toISOString()
  const orphans = store.db
    .selectFrom('stored_files')
    .select('id')
    .$if(owner !== undefined, (rows) => rows.where('owner', '=', owner!))
    .where(({ and, or, not, exists, selectFrom, eb }) =>
      or([
        and([
          not(exists(selectFrom('artifacts').select('run_id').whereRef('run_id', '=', 'owner'))),
          not(exists(selectFrom('projects').select('name').whereRef('projects.id', '=', 'owner'))),
        ]),
        and([eb('kind', '=', 'service-logs'), eb('created_at', '<', old)]),
      ]),
    )
    .limit(BATCH)
  for (let rows; (rows = await orphans.execute()).length > 0;)
    await drop(
      store,
      s3,
      rows.map(({ id }) => id),
    )
}
