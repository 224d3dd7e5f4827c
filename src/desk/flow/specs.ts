import type { Spec } from '../../contracts/tasks.ts'
import { audit } from '../../store/audit.ts'
import type { Db } from '../../store/database.ts'
import { newId, now, storable } from '../../store/store.ts'
import { hashOfSpec, type TaskRow } from '../records.ts'

/** A new version, which nobody has approved. */
export async function addSpec(
  tx: Db,
  taskId: string,
  { text: given, author, problems }: Pick<Spec, 'text' | 'author' | 'problems'>,
): Promise<void> {
  const text = storable(given)
  const versions = await tx.selectFrom('specs').select('version').where('task_id', '=', taskId).execute()
  const version = Math.max(0, ...versions.map((each) => each.version)) + 1
  const row = { id: newId(), task_id: taskId, version, text, hash: hashOfSpec(text), author, created_at: now() }
  await tx
    .insertInto('specs')
    .values({ ...row, problems: JSON.stringify(problems) })
    .execute()
}

export function auditSpec(
  tx: Db,
  task: TaskRow,
  { text }: Spec,
  action: 'spec.approved' | 'spec.rejected',
): Promise<void> {
  return audit(tx, {
    projectId: task.project_id,
    action,
    subject: `#${task.number} ${task.title}`,
    subjectId: task.id,
    text,
  })
}

export async function markApproved(tx: Db, task: TaskRow, spec: Spec): Promise<void> {
  await auditSpec(tx, task, spec, 'spec.approved')
  await tx
    .updateTable('specs')
    .set({ approved_at: now() })
    .where('task_id', '=', task.id)
    .where('version', '=', spec.version)
    .execute()
}
