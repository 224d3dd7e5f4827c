import { UNSANDBOXED } from '../agent/tools/permit.ts'
import { decideApproval, requestApproval } from '../store/approvals.ts'
import { actorOrCommand, audit } from '../store/audit.ts'
import type { Db } from '../store/database.ts'
import type { Run } from '../store/run.ts'
import type { Sandbox } from '../system/sandbox.ts'
import { inPlainWords, needsApproval } from './app/permissions.ts'
import { NeedsUser, type User } from './build.ts'

/** What is wanted, and the sentence that asks for it. */
type Wish = [subject: string, reason: string]

export const permissionWishes = (permissions: string[]): Wish[] =>
  permissions.filter(needsApproval).map((permission) => [permission, `The app needs to ${inPlainWords(permission)}.`])

/** For work that runs code which is not VibeBox's own. */
export function sandboxWishes(sandbox: Sandbox): Wish[] {
  if (sandbox.kind !== 'none') return []
  return [
    [
      UNSANDBOXED,
      `There is no sandbox here, because ${sandbox.reason}. Code that a model wrote would be tested with the same rights as you have.`,
    ],
  ]
}

async function auditConsent(tx: Db, run: Run, subjectId: string, subject: string, agreed: boolean): Promise<void> {
  const { project_id } = await tx
    .selectFrom('runs')
    .select('project_id')
    .where('id', '=', run.id)
    .executeTakeFirstOrThrow()
  const action = agreed ? 'request.approved' : 'request.denied'
  await audit(tx, { projectId: project_id, action, subject, subjectId }, actorOrCommand())
}

/** Returns only when the user has agreed to all of it, now or earlier in this run. */
export async function requireConsent(run: Run, user: User, wishes: Wish[]): Promise<void> {
  const open: Wish[] = []
  for (const [subject, reason] of wishes) {
    const { id, status } = await requestApproval(run, subject, reason)
    if (status === 'approved') continue
    const agreed =
      user.allow.includes(subject) ||
      (await run.bill.watch.without(() => user.confirm?.(`${reason} Is that all right?`)))
    if (agreed !== undefined) await decideApproval(run, id, agreed, (tx) => auditConsent(tx, run, id, subject, agreed))
    if (!agreed) open.push([subject, reason])
  }
  if (open.length > 0)
    throw new NeedsUser(['VibeBox needs your permission to go on.', ...open.map(([, reason]) => reason)].join('\n'), {
      permissions: open.map(([subject]) => subject),
    })
}
