import type { Run } from './run.ts'
import type { Store } from './store.ts'
import type { Tables } from './tables.ts'

export type Approval = Tables['approvals']

export function listApprovals(run: Pick<Run, 'store' | 'id'>): Promise<Approval[]> {
  return run.store.db.selectFrom('approvals').selectAll().where('run_id', '=', run.id).orderBy('id').execute()
}

/** Asks once: a subject that this run already asked about keeps its row and its answer. */
export async function requestApproval(run: Run, subject: string, reason: string): Promise<Approval> {
  const earlier = (await listApprovals(run)).find((approval) => approval.subject === subject)
  if (earlier) return earlier
  const approval: Approval = { ...run.newRow(), subject, reason, status: 'pending', questions: null, answer: null }
  await run.write([{ type: 'approval.requested', id: approval.id, subject, reason }], (tx) =>
    tx.insertInto('approvals').values(approval).execute(),
  )
  return approval
}

export async function decideApproval(run: Run, id: string, approved: boolean): Promise<void> {
  await run.write([{ type: 'approval.decided', id, approved }], (tx) =>
    tx
      .updateTable('approvals')
      .set({ status: approved ? 'approved' : 'denied' })
      .where('id', '=', id)
      .execute(),
  )
}

/** Takes back what a run still asks, because nobody is left to hear the answer. It needs no lease. */
export async function withdrawApprovals(store: Store, runId: string): Promise<void> {
  const pending = (await listApprovals({ store, id: runId })).filter(({ status }) => status === 'pending')
  for (const { id } of pending)
    await store.commit(runId, [{ type: 'approval.withdrawn', id }], (tx) =>
      tx.deleteFrom('approvals').where('id', '=', id).where('status', '=', 'pending').execute(),
    )
}
