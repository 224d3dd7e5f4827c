import type { AuditEntry } from '../contracts/hosting/access.ts'
import { OPERATOR, OPERATOR_NAME } from '../contracts/hosting/caller.ts'
import { actor } from './actor.ts'
import type { Db } from './database.ts'
import { newId, now, storable } from './store.ts'

const MAX_SUBJECT_CHARS = 1000

export interface Decider {
  userId: string
  via: AuditEntry['via']
  credentialId?: string
}

export interface Deed extends Pick<AuditEntry, 'projectId' | 'action' | 'subject' | 'subjectId'> {
  commit?: string | null
  /** What was decided on. Only its hash is kept, since the log outlasts the project. */
  text?: string | null
}

/** For what a command can also do without the daemon. Whoever can run one on this home is the operator. */
export const actorOrCommand = (): Decider => actor() ?? { userId: OPERATOR, via: 'machine' }

export async function nameOfUser(db: Db, id: string): Promise<string> {
  const user = await db.selectFrom('users').select('name').where('id', '=', id).executeTakeFirst()
  return user?.name ?? (id === OPERATOR ? OPERATOR_NAME : id)
}

/** Call it in the transaction that stores the decision, so that neither is there without the other. */
export async function audit(tx: Db, deed: Deed, by: Decider | undefined = actor()): Promise<void> {
  const { projectId, action, subject, subjectId, commit, text } = deed
  const project = await tx.selectFrom('projects').select('name').where('id', '=', projectId).executeTakeFirst()
  await tx
    .insertInto('audit')
    .values({
      id: newId(),
      project_id: projectId,
      project_name: project?.name ?? '',
      user_id: by?.userId,
      user_name: by ? await nameOfUser(tx, by.userId) : 'VibeBox',
      via: by?.via ?? 'none',
      credential_id: by?.credentialId,
      action,
      subject: storable(subject.length > MAX_SUBJECT_CHARS ? `${subject.slice(0, MAX_SUBJECT_CHARS)}…` : subject),
      subject_id: subjectId,
      commit_id: commit,
      hash: text && Bun.CryptoHasher.hash('sha256', text, 'hex'),
      created_at: now(),
    })
    .execute()
}

/** Who decided a review, for the work that follows from it. */
export async function deciderOf(db: Db, projectId: string, subjectId: string): Promise<string | undefined> {
  const entries = db.selectFrom('audit').select('user_id').orderBy('id', 'desc').limit(1)
  const entry = await entries
    .where((row) => row.and({ project_id: projectId, subject_id: subjectId }))
    .executeTakeFirst()
  return entry?.user_id ?? undefined
}
