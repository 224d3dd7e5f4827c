import { forgetDenials } from './approvals.ts'
import type { Db } from './database.ts'
import type { Run } from './run.ts'
import { newId, now, storable, type Store } from './store.ts'
import type { Tables } from './tables.ts'

export type FollowUp = Tables['follow_ups']
/** Stored together with a message, so that its sender knows after a crash whether it arrived. */
export type Receipt = (tx: Db) => Promise<unknown>

/** It needs no lease: whoever holds the run, now or later, passes it on. */
export async function addFollowUp(store: Store, runId: string, text: string, receipt?: Receipt): Promise<void> {
  await store.commit(runId, [{ type: 'user.said', text }, { type: 'follow-up.added' }], async (tx) => {
    await tx
      .insertInto('follow_ups')
      .values({ id: newId(), run_id: runId, content: storable(text), created_at: now() })
      .execute()
    await receipt?.(tx)
  })
}

export function waitingFollowUps({ store, id }: Pick<Run, 'store' | 'id'>): Promise<FollowUp[]> {
  return store.db.selectFrom('follow_ups').selectAll().where('run_id', '=', id).orderBy('id').execute()
}

/**
 * It takes a transaction, so that they go when the conversation has them. The run's denials go too: the user may
 * have changed their mind, so the agent may ask again.
 */
export async function dropFollowUps(tx: Db, followUps: FollowUp[]): Promise<void> {
  const ids = followUps.map(({ id }) => id)
  if (ids.length === 0) return
  await tx.deleteFrom('follow_ups').where('id', 'in', ids).execute()
  await forgetDenials(tx, followUps[0]!.run_id)
}
