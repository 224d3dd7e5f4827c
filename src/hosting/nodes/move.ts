// Moves a single box's data to PostgreSQL. Its own database is only read, and stays as the way back.
import { existsSync } from 'node:fs'
import { sql } from 'kysely'
import { refusal, VibeError } from '../../contracts/errors.ts'
import { type Db, openSqlite } from '../../store/database.ts'
import { copySecrets } from '../../store/secrets/move.ts'
import { boxFile, movedMark, openStore, storable } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import { writeAtomic } from '../../system/files.ts'
import type { Settings } from '../../system/settings.ts'
import { copyQueue } from './copy-queue.ts'
import { ENTRIES, type Entry, isLive } from './roll.ts'

/** These are the other database's own, or are carried over in a way of their own. */
const NOT_COPIED = ['schema_version', 'nodes', 'secrets', 'queue']
/** A database on which nodes have only been started has none of these. */
const SIGNS_OF_USE = ['projects', 'runs', 'jobs', 'users', 'audit', 'usage'] as const
/** PostgreSQL takes 65,535 values in a statement. */
const BATCH = { values: 30_000, chars: 8 * 2 ** 20 }

export interface Moved {
  rows: number
  projects: number
  waitingJobs: number
}

/** For a home that no daemon holds. It is all or nothing, and can be run again after a failure. */
export async function moveToPostgres(settings: Settings, say: (text: string) => void): Promise<Moved> {
  const { home, databaseUrl, secret } = settings
  if (!databaseUrl || !secret)
    throw new VibeError('usage', 'Set VIBEBOX_DATABASE_URL and VIBEBOX_SECRET, as its nodes will have them.')
  if (!existsSync(boxFile(home))) throw refusal(`There is nothing to move: ${home} has no database.`)
  await using box = await openSqlite(boxFile(home))
  await using target = await openStore(settings)
  await requireUnused(target.db)
  await copySecrets(settings, box, target.db)
  return await target.db.transaction().execute(async (tx) => {
    await requireUnused(tx)
    const counts: Record<string, number> = {}
    const tables = (await box.introspection.getTables()).filter(({ name }) => !NOT_COPIED.includes(name))
    for (const { name } of tables) {
      counts[name] = await copyTable(box, tx, name as keyof Tables)
      if (counts[name] >= 10_000) say(`Copied ${counts[name].toLocaleString('en')} rows of ${name}.`)
    }
    const waitingJobs = await copyQueue(box, tx, databaseUrl)
    // Before the commit, so that no crash leaves two databases that would each run the same jobs.
    writeAtomic(movedMark(home), '')
    return { rows: Object.values(counts).reduce((a, b) => a + b), projects: counts.projects!, waitingJobs }
  })
}

async function requireUnused(db: Db): Promise<void> {
  for (const table of SIGNS_OF_USE)
    if (await db.selectFrom(table).select('id').limit(1).executeTakeFirst())
      throw refusal('That database holds work already, and two cannot be joined. Name an empty one.')
  const live = (await sql.raw<Entry>(ENTRIES).execute(db)).rows.find(isLive)
  if (live) throw refusal(`Node ${live.name} is running on that database. Stop every node first.`)
}

async function copyTable(from: Db, to: Db, table: keyof Tables): Promise<number> {
  let batch: object[] = []
  let [count, values, chars] = [0, 0, 0]
  async function flush(): Promise<void> {
    if (batch.length > 0) await to.insertInto(table).values(batch).execute()
    ;[batch, values, chars] = [[], 0, 0]
  }
  await to.deleteFrom(table).execute()
  for await (const row of from.selectFrom(table).selectAll().stream()) {
    const entries = Object.entries(row).map(([name, value]) => [
      name,
      typeof value === 'string' ? storable(value) : value,
    ])
    batch.push(Object.fromEntries(entries))
    count++
    values += entries.length
    for (const [, value] of entries) if (typeof value === 'string') chars += value.length
    if (values > BATCH.values || chars > BATCH.chars) await flush()
  }
  await flush()
  return count
}
