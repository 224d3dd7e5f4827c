import type { Db } from '../../store/database.ts'
import { toJob } from '../../store/table-queue.ts'
import { Boss } from './boss.ts'

const PAGE = 500

/**
 * Gives a PostgreSQL database a stopped box's waiting jobs, in order, and the ids that it remembers. It takes the place
 * of copying the `queue` table. `tx` must have the projects already. Gives how many jobs wait.
 */
export async function copyQueue(box: Db, tx: Db, databaseUrl: string): Promise<number> {
  await using boss = await Boss.open(databaseUrl)
  const seats = new Map(
    (await tx.selectFrom('projects').select(['id', 'seat']).execute()).map(({ id, seat }) => [id, seat]),
  )
  const rows = await box.selectFrom('queue').selectAll().orderBy('place').execute()
  const ended = rows.filter(({ status }) => status === 'done' || status === 'failed')
  for (let start = 0; start < ended.length; start += PAGE)
    await tx
      .insertInto('queue')
      .values(ended.slice(start, start + PAGE))
      .execute()
  const waiting = rows.filter(({ status }) => status === 'waiting' || status === 'running')
  for (const row of waiting) {
    const notBefore = row.not_before > new Date().toISOString() ? new Date(row.not_before) : undefined
    await boss.send(tx, [row.queue, seats.get(row.lane.split(' ')[0]!) ?? null], toJob(row), notBefore)
  }
  return waiting.length
}
