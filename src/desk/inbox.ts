import { grantsFor, scopeOf } from '../agent/permissions.ts'
import type { InboxItem } from '../contracts/api-desk.ts'
import { refusal, VibeError } from '../contracts/errors.ts'
import { OPERATOR } from '../contracts/hosting/caller.ts'
import type { Answer } from '../contracts/permissions.ts'
import { ProjectSettings } from '../contracts/projects.ts'
import { answerApproval, NotPending, readAsk, type StoredAnswer } from '../store/approvals.ts'
import { audit } from '../store/audit.ts'
import type { Db } from '../store/database.ts'
import { isOpenTo } from '../store/members.ts'
import type { Desk } from './desk.ts'

export async function listInbox({ store }: Desk, userId: string, only?: string): Promise<InboxItem[]> {
  const rows = await store.db
    .selectFrom('approvals')
    .innerJoin('task_runs', 'task_runs.id', 'approvals.run_id')
    .innerJoin('tasks', 'tasks.id', 'task_runs.task_id')
    .select(['approvals.id', 'subject', 'reason', 'shown', 'questions', 'approvals.created_at as askedAt'])
    .select(['tasks.id as taskId', 'project_id as projectId', 'number as taskNumber', 'title as taskTitle'])
    .where('approvals.status', '=', 'pending')
    .where(isOpenTo(userId, 'project_id'))
    .$if(only !== undefined, (query) => query.where('approvals.id', '=', only!))
    .orderBy('approvals.id')
    .execute()
  return rows.map((row) => ({
    ...readAsk(row),
    canRemember: !row.questions && grantsFor(row.subject).length > 0,
    scope: scopeOf(row.subject),
  }))
}

export async function answerItem(desk: Desk, id: string, answer: Answer & { remember: boolean }): Promise<void> {
  const { store } = desk
  const [item] = await listInbox(desk, OPERATOR, id)
  if (!item) throw new NotPending()
  const record = (tx: Db): Promise<void> => auditAnswer(tx, item, `#${item.taskNumber}`, answer)
  if (!answer.remember) return answerApproval(store, id, answer, record)
  if (!item.canRemember) throw new VibeError('usage', 'This can be answered, but not remembered.')
  if (!answer.approved)
    throw new VibeError('usage', 'Only an approval can be remembered. To forbid a command, add a rule to the project.')
  // In turn with a change of the project's settings, which would write over it.
  await desk.inTurn(item.projectId, () =>
    answerApproval(store, id, answer, async (tx) => {
      await addGrants(tx, item.projectId, grantsFor(item.subject))
      await record(tx)
    }),
  )
  await store.commit(item.projectId, [{ type: 'project.changed' }], async () => {})
}

export function auditAnswer(
  tx: Db,
  {
    id,
    projectId,
    subject,
    reason,
    shown,
    questions,
  }: Pick<InboxItem, 'id' | 'projectId' | 'subject' | 'reason' | 'shown' | 'questions'>,
  place: string,
  { approved, answers, remember }: StoredAnswer,
): Promise<void> {
  const isQuestion = questions.length > 0
  const agreed = isQuestion ? 'request.answered' : remember ? 'request.remembered' : 'request.approved'
  return audit(tx, {
    projectId,
    action: approved ? agreed : 'request.denied',
    subject: `${isQuestion ? 'a question' : subject}, for ${place}`,
    subjectId: id,
    text: isQuestion ? answers.join('\n') : (shown.diff ?? shown.command ?? reason),
  })
}

async function addGrants(tx: Db, id: string, added: string[]): Promise<void> {
  // An update that changes nothing locks the row on both databases.
  const project = tx.updateTable('projects').where('id', '=', id)
  const row = await project.set({ id }).returning('settings').executeTakeFirstOrThrow()
  const settings: ProjectSettings = JSON.parse(row.settings!)
  const grants = [...new Set([...settings.grants, ...added])]
  if (!ProjectSettings.shape.grants.safeParse(grants).success)
    throw refusal('This project remembers as many approvals as it can. Remove some from its rules.')
  await project.set({ settings: JSON.stringify({ ...settings, grants }) }).execute()
}
