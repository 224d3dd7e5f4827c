import { NotFound } from '../contracts/errors.ts'
import { type Log, LogEvent } from '../contracts/log.ts'
import { latestDraft } from '../store/drafts.ts'
import type { Desk } from './desk.ts'

export const PAGE_ENTRIES = 200
/** Quotes within JSON text are escaped, so these match an event's own type and nothing that it quotes. */
const TYPES = LogEvent.options.map(({ shape }) => `%"type":"${shape.type.value}"%`)

export async function readLog(
  { store }: Desk,
  runId: string,
  { after, before }: { after?: number; before?: number },
): Promise<Log> {
  const run = await store.db.selectFrom('runs').select('status').where('id', '=', runId).executeTakeFirst()
  if (!run) throw new NotFound('There is no such run.')
  const logged = store.db
    .selectFrom('events')
    .where('run_id', '=', runId)
    .where((row) => row.or(TYPES.map((type) => row('event', 'like', type))))
  const has = async (side: '<=' | '>=', seq: number | undefined): Promise<boolean> =>
    seq !== undefined && (await logged.select('seq').where('seq', side, seq).limit(1).execute()).length > 0

  const isForward = after !== undefined
  let page = logged.selectAll()
  if (isForward) page = page.where('seq', '>', after)
  if (before !== undefined) page = page.where('seq', '<', before)
  const found = await page
    .orderBy('seq', isForward ? 'asc' : 'desc')
    .limit(PAGE_ENTRIES + 1)
    .execute()
  const isCut = found.length > PAGE_ENTRIES
  const rows = found.slice(0, PAGE_ENTRIES).toSorted((a, b) => a.seq - b.seq)
  return {
    entries: rows.map(({ seq, created_at, event }) => ({ seq, at: created_at, event: JSON.parse(event) })),
    hasEarlier: isForward ? await has('<=', after) : isCut,
    hasLater: (isForward && isCut) || (await has('>=', before)),
    live: run.status === 'running' ? await latestDraft({ store, id: runId }) : null,
  }
}
