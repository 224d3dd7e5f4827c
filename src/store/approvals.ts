import { VibeError } from '../contracts/errors.ts'
import type { Answer, Question, Shown } from '../contracts/permissions.ts'
import type { Db } from './database.ts'
import { followEvents, lastSeq } from './follow.ts'
import type { Run } from './run.ts'
import type { Store } from './store.ts'
import type { Tables } from './tables.ts'

export type Approval = Tables['approvals']
export type StoredAnswer = Answer & { remember?: boolean }

export class NotPending extends VibeError {
  constructor() {
    super('refused', 'The agent no longer waits for this: it was answered already, or the agent has stopped.')
  }
}

type Packed = Pick<Approval, 'shown' | 'questions'>

export const readAsk = <Row extends Packed>(
  row: Row,
): Omit<Row, keyof Packed> & { shown: Shown; questions: Question[] } => ({
  ...row,
  shown: JSON.parse(row.shown ?? '{}'),
  questions: JSON.parse(row.questions ?? '[]'),
})

export function listApprovals(run: Pick<Run, 'store' | 'id'>): Promise<Approval[]> {
  return run.store.db.selectFrom('approvals').selectAll().where('run_id', '=', run.id).orderBy('id').execute()
}

export function findApproval({ db }: Store, id: string): Promise<Approval | undefined> {
  return db.selectFrom('approvals').selectAll().where('id', '=', id).executeTakeFirst()
}

export async function pendingApprovals({ store, id }: Pick<Run, 'store' | 'id'>): Promise<string[]> {
  const own = store.db.selectFrom('approvals').select('id').where('run_id', '=', id)
  return (await own.where('status', '=', 'pending').execute()).map((row) => row.id)
}

export interface RequestOptions {
  /** An answer holds only for this very reason, such as one command line or one diff, not for the whole subject. */
  isExact?: boolean
  questions?: Question[]
  shown?: Shown
}

/** Asks once: what this run already asked about keeps its row and its answer. */
export async function requestApproval(
  run: Run,
  subject: string,
  reason: string,
  { isExact, questions, shown }: RequestOptions = {},
): Promise<Approval> {
  const earlier = await run.store.db
    .selectFrom('approvals')
    .selectAll()
    .where((row) => row.and({ run_id: run.id, subject, ...(isExact && { reason }) }))
    .executeTakeFirst()
  if (earlier) return earlier
  const asked = {
    subject,
    reason,
    questions: questions ? JSON.stringify(questions) : null,
    shown: shown ? JSON.stringify(shown) : null,
  }
  const approval: Approval = { ...run.newRow(), ...asked, status: 'pending', answer: null }
  await run.write([{ type: 'approval.requested', id: approval.id, subject, reason }], (tx) =>
    tx.insertInto('approvals').values(approval).execute(),
  )
  return approval
}

/** For the holder of the run, which may also change an earlier decision. */
export async function decideApproval(
  run: Run,
  id: string,
  approved: boolean,
  more?: (tx: Db) => Promise<unknown>,
): Promise<void> {
  await run.write([{ type: 'approval.decided', id, approved }], async (tx) => {
    await tx
      .updateTable('approvals')
      .set({ status: approved ? 'approved' : 'denied' })
      .where('id', '=', id)
      .execute()
    await more?.(tx)
  })
}

/** Stores the user's answer, with `more` in the same transaction. It needs no lease, and only the first one counts. */
export async function answerApproval(
  store: Store,
  id: string,
  answer: StoredAnswer,
  more?: (tx: Db) => Promise<unknown>,
): Promise<void> {
  const approval = await findApproval(store, id)
  if (approval?.status !== 'pending') throw new NotPending()
  const { approved, answers } = answer
  const count: number = JSON.parse(approval.questions ?? '[]').length
  if (approved && count > 0 && (answers.length !== count || answers.some((text) => !text.trim())))
    throw new VibeError('usage', count > 1 ? `Give one answer to each of the ${count} questions.` : 'Give one answer.')
  await store.commit(approval.run_id, [{ type: 'approval.decided', id, approved }], async (tx) => {
    const { numUpdatedRows } = await tx
      .updateTable('approvals')
      .set({ status: approved ? 'approved' : 'denied', answer: JSON.stringify(answer) })
      .where((row) => row.and({ id, status: 'pending' }))
      .executeTakeFirstOrThrow()
    if (numUpdatedRows === 0n) throw new NotPending()
    await more?.(tx)
  })
}

/** The approval once any process has decided it, or undefined if it was withdrawn. It throws the signal's reason. */
export async function awaitApproval(
  { store }: Pick<Run, 'store'>,
  { id }: Approval,
  signal: AbortSignal,
): Promise<Approval | undefined> {
  const seq = await lastSeq(store)
  if ((await findApproval(store, id))?.status === 'pending')
    for await (const { event } of followEvents(store, seq, signal)) if ('id' in event && event.id === id) break
  signal.throwIfAborted()
  return findApproval(store, id)
}

/** Takes back what a run still asks, or `only` one of those, as nobody is left to hear the answer. It needs no lease. */
export async function withdrawApprovals(store: Store, runId: string, only?: string): Promise<void> {
  for (const id of only ? [only] : await pendingApprovals({ store, id: runId }))
    try {
      await store.commit(runId, [{ type: 'approval.withdrawn', id }], async (tx) => {
        const pending = tx.deleteFrom('approvals').where((row) => row.and({ id, status: 'pending' }))
        if ((await pending.executeTakeFirstOrThrow()).numDeletedRows === 0n) throw new NotPending()
      })
    } catch (error) {
      if (!(error instanceof NotPending)) throw error
    }
}

export async function forgetDenials(tx: Db, runId: string): Promise<void> {
  await tx.deleteFrom('approvals').where('run_id', '=', runId).where('status', '=', 'denied').execute()
}
