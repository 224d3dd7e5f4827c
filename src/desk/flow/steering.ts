// What an action does to a task that it holds through `desk.withTask`.
import type { Desk } from '../desk.ts'
import type { TaskRow } from '../records.ts'

/** Queues a step, with a message for its agent; a step that is under way just gets the message. It holds the spec gate. */
export declare function begin(
  desk: Desk,
  task: TaskRow,
  step: NonNullable<TaskRow['step']>,
  message?: string,
): Promise<TaskRow>
/** Ends the task's agent and its dev server, and returns once none of their processes is left. */
export declare function halt(desk: Desk, task: TaskRow): Promise<void>
/** Refuses while the task is queued, working, waiting or paused. */
export declare function requireIdle(task: TaskRow): void
/** Refuses a spec task whose present spec is not approved. */
export declare function requireApproval(desk: Desk, task: TaskRow): Promise<void>
