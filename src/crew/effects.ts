// A push, a deploy or an email: record the intent, act, record the result. Nothing is repeated blindly.
import { VibeError } from '../contracts/errors.ts'
import { persist } from '../store/patience.ts'
import { Later } from '../store/queue.ts'
import { newId, now } from '../store/store.ts'
import type { JobContext } from './jobs.ts'
import { type DecisionHandler, requestReview } from './reviews.ts'
import { announce } from './timeline.ts'

const UNTIL_ANSWERED_MS = 60 * 60_000

/** The other side turned it down, or was never reached, so it is certain that nothing happened. */
export class NotDone extends Error {
  constructor(override readonly cause: Error) {
    super(cause.message)
  }
}

export interface Effect<Result> {
  /** Within the project. */
  key: string
  /** What it does, such as "Deploy 1a2b3c4 to production". */
  title: string
  act(): Promise<Result>
  /** Asks the other side about an attempt that was cut off. Undefined means that it did not happen. */
  find?(): Promise<Result | undefined | 'unknown'>
}

/**
 * Gives the result, which is stored as JSON, however often it is called. Where nobody can tell whether an attempt got
 * through, the user is asked and the job waits. Of a `NotDone` the cause is thrown, and the effect can be tried again.
 */
export async function once<Result extends object>(context: JobContext, effect: Effect<Result>): Promise<Result> {
  const { crew, projectId, signal } = context
  const { db } = crew.store
  const id = `${projectId} ${effect.key}`
  const record = async (result: Result): Promise<Result> => {
    const done = db.updateTable('effects').set({ status: 'done', result: JSON.stringify(result) })
    // However long the database is away: only this process knows that it got through.
    await persist(() => done.where('id', '=', id).execute())
    return result
  }
  const earlier = await db.selectFrom('effects').selectAll().where('id', '=', id).executeTakeFirst()
  if (earlier?.status === 'done') return JSON.parse(earlier.result!)
  if (earlier) {
    const found = effect.find ? await effect.find() : 'unknown'
    if (found === 'unknown') await requireLeave(context, effect.title, earlier.attempt)
    else if (found) return record(found)
  }
  signal.throwIfAborted()
  const attempt = newId()
  // Only on top of the attempt that was read, so that a node which has lost its seat and its stand-in cannot both act.
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('effects')
    .values({ id, project_id: projectId, title: effect.title, status: 'intended', attempt, created_at: now() })
    .onConflict((conflict) =>
      conflict
        .column('id')
        .doUpdateSet({ attempt })
        .where('effects.attempt', '=', earlier?.attempt ?? '')
        .where('effects.status', '=', 'intended'),
    )
    .executeTakeFirstOrThrow()
  if (numInsertedOrUpdatedRows === 0n) throw new Later(new Date(Date.now() + 1000))
  const result = await effect.act().catch(async (error) => {
    // The next try finds out what became of it.
    if (!(error instanceof NotDone)) throw error
    await db.deleteFrom('effects').where('id', '=', id).execute()
    throw error.cause
  })
  return record(result)
}

async function requireLeave({ crew, projectId, jobId }: JobContext, title: string, attempt: string): Promise<void> {
  const key = `unknown ${attempt}`
  const summary =
    'This was cut off, and VibeBox cannot tell whether it got through. Approve to do it again, or reject to leave it.'
  const { status } = await crew.commit(projectId, async (tx) => {
    await announce(tx, projectId, {
      key,
      author: 'orchestrator',
      tone: 'needs-you',
      text: `${title}: ${summary}`,
      isChat: true,
    })
    return requestReview(tx, projectId, {
      key,
      kind: 'unknown',
      author: 'orchestrator',
      title,
      summary,
      data: { jobId },
    })
  })
  if (status === 'pending') throw new Later(new Date(Date.now() + UNTIL_ANSWERED_MS))
  if (status !== 'approved') throw new LeftAlone(`${title}: it was not done again, as you chose.`)
}

/** The user chose not to repeat an effect whose result is unknown. */
export class LeftAlone extends VibeError {
  constructor(message: string) {
    super('cancelled', message)
  }
}

export const decideUnknown: DecisionHandler = ({ crew, projectId }, { data }) =>
  crew.commit(projectId, (tx) => crew.hurry(tx, JSON.parse(data).jobId))
