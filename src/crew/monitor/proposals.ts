// The reviews that Debugger opens for an incident. Their keys start with its id.
import type { Db } from '../../store/database.ts'
import { type ReviewRow, withdrawReviews } from '../reviews.ts'
import type { IncidentRow } from './records.ts'

export const fixKey = (subjectId: string): string => `fix ${subjectId} `
/** As `proposeRollback` makes it of a key that starts with the incident's id. */
const rollbackKey = ({ id, environment }: IncidentRow): string => `rollback ${environment} ${id} `

function reviewsUnder(
  db: Db,
  projectId: string,
  keyStart: string,
): Promise<Pick<ReviewRow, 'id' | 'status' | 'decided_at'>[]> {
  return db
    .selectFrom('reviews')
    .select(['id', 'status', 'decided_at'])
    .where('project_id', '=', projectId)
    .where('key', 'like', `${projectId} ${keyStart}%`)
    .execute()
}

export async function hasPendingFix(db: Db, { id, project_id }: IncidentRow): Promise<boolean> {
  return (await reviewsUnder(db, project_id, fixKey(id))).some(({ status }) => status === 'pending')
}

export async function withdrawProposals(tx: Db, incident: IncidentRow, keepsFix = false): Promise<void> {
  await withdrawReviews(tx, incident.project_id, rollbackKey(incident))
  if (!keepsFix) await withdrawReviews(tx, incident.project_id, fixKey(incident.id))
}

/** Brings back those that a recovery withdrew, when it did not last. */
export async function restoreProposals(tx: Db, incident: IncidentRow): Promise<void> {
  for (const keyStart of [rollbackKey(incident), fixKey(incident.id)])
    for (const { id, status, decided_at } of await reviewsUnder(tx, incident.project_id, keyStart))
      if (status === 'withdrawn' && decided_at! >= incident.ended_at!)
        await tx.updateTable('reviews').set({ status: 'pending', decided_at: null }).where('id', '=', id).execute()
}
