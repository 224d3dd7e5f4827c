import type { LogEvent } from './log.ts'
import type { GateResult, MakeResult, StepName } from './make.ts'
import type { TaskStatus } from './tasks.ts'

export type RunStatus = 'running' | 'waiting' | 'done' | 'failed' | 'cancelled'
export type JobStatus = 'queued' | 'running' | 'ended' | 'stopped'

export type RunEvent =
  | { type: 'run.status'; status: RunStatus }
  | LogEvent
  | { type: 'step.started'; step: StepName }
  | { type: 'step.finished'; step: StepName }
  | { type: 'gate.finished'; gate: GateResult }
  | { type: 'picture.taken'; path: string }
  | { type: 'make.ended'; result: MakeResult }
  | { type: 'job.status'; status: JobStatus }
  | { type: 'project.removed' }
  | { type: 'project.restored' }
  // In place of a run's id, these carry the task's or the project's.
  | { type: 'task.changed'; projectId: string; /** If that is what changed. */ status?: TaskStatus }
  | { type: 'project.changed' }
  | { type: 'crew.changed' }
  /** Carries the device's id. */
  | { type: 'push.subscribed' }
  | { type: 'member.changed'; userId: string }
  /** The user sent a running agent a message. */
  | { type: 'follow-up.added' }

export interface StoredEvent {
  seq: number
  runId: string
  at: string
  event: RunEvent
}
