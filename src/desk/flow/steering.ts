// What an action does to a task that it holds through `desk.withTask`.
import { connectEngine } from '../../agent/engines/connect.ts'
import { refusal } from '../../contracts/errors.ts'
import type { Spec } from '../../contracts/tasks.ts'
import { actingAs } from '../../store/actor.ts'
import { withdrawApprovals } from '../../store/approvals.ts'
import { settingsFor } from '../../store/fence.ts'
import { addFollowUp, type Receipt } from '../../store/follow-ups.ts'
import { Run } from '../../store/run.ts'
import { noteAsker } from '../../store/spend.ts'
import type { Desk } from '../desk.ts'
import { worktreeHere } from '../git/record.ts'
import { mcpSecrets } from '../mcp-servers.ts'
import { currentSpec, findProject, hashOfSpec, lastRun, saveTask, type TaskRow } from '../records.ts'
import { readyRun } from './runs.ts'
import { type Change, isUnderWay, queued, runKindOf, type Step } from './standing.ts'

/** Refuses while the task is queued, working, waiting or paused. */
export function requireIdle(task: TaskRow): void {
  if (isUnderWay(task)) throw refusal(`Task #${task.number} is being worked on. Wait for that to end, or stop it.`)
}

export function requireOpen({ status, number }: TaskRow): void {
  if (status === 'done') throw refusal(`Task #${number} is merged. Add a new task for more work.`)
  if (status === 'closed') throw refusal(`Task #${number} is closed. Move it back to To do first.`)
}

/** The spec gate. Gives the approved spec, or nothing for a vibe task that has none. */
export async function requireApproval({ store }: Desk, task: TaskRow): Promise<Spec | undefined> {
  const spec = await currentSpec(store, task.id)
  if (!spec && task.mode === 'vibe') return undefined
  if (!spec)
    throw refusal(`Task #${task.number} has no approved spec. Investigate it, or write its spec, and approve that.`)
  if (!spec.approvedAt || spec.hash !== hashOfSpec(spec.text))
    throw refusal(`The spec of task #${task.number} is not approved as it now reads. Approve it first.`)
  return spec
}

/** Queues a step, with a message for its agent; a step that is under way just gets the message. It holds the spec gate. */
export async function begin(
  desk: Desk,
  task: TaskRow,
  step: Step,
  message?: string,
  receipt?: Receipt,
): Promise<TaskRow> {
  const { store, settings } = desk
  requireOpen(task)
  if (step !== 'investigate') await requireApproval(desk, task)
  const kind = runKindOf(step)
  const joins = isUnderWay(task) && runKindOf(task.step!) === kind
  if (!joins) requireIdle(task)
  let run = await lastRun(store, task.id, kind)
  if (step === 'judge' && !run)
    throw refusal(`Task #${task.number} has not been implemented, so there is nothing to judge.`)
  if (step !== 'judge' && !joins) {
    const project = await findProject(store, task.project_id)
    const engine = await connectEngine(await settingsFor(desk, project.id), task.engine ?? project.engine)
    run = await readyRun(store, task, project, kind, engine.name)
  } else await noteAsker(store.db, run!.id)
  if (message) {
    const { redactor } = await connectEngine(settings, run!.engine)
    await addFollowUp(store, run!.id, redactor.with(await mcpSecrets(desk, task.project_id)).text(message), receipt)
  }
  if (joins) return task
  const change: Change = { ...queued(step), deaths: 0 }
  return saveTask(store, task, step === 'investigate' ? change : { ...change, verdict: null })
}

/** Ends the task's agent and its dev server, and returns once none of their processes is left. */
export async function halt(desk: Desk, task: TaskRow): Promise<void> {
  const { store } = desk
  await desk.runner.end(task.id)
  // Until now the run could change the row.
  Object.assign(task, await store.db.selectFrom('tasks').selectAll().where('id', '=', task.id).executeTakeFirst())
  const worktree = worktreeHere(desk, task)
  if (worktree) await desk.devServers.stop(worktree.path)
  if (!isUnderWay(task)) return
  const { id } = (await lastRun(store, task.id, runKindOf(task.step!)))!
  await withdrawApprovals(store, id)
  await (await actingAs(undefined, () => Run.resume(store, id))).release('cancelled')
  await saveTask(store, task, { status: 'stopped', note: '', resume_at: null })
}
