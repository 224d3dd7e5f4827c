// Every kind of Crew's work, with what it carries. `workers.ts` says who does each.
import type { Environment } from '../contracts/crew/core.ts'
import { Unreachable, VibeError } from '../contracts/errors.ts'
import type { Crew } from './crew.ts'

export interface Payloads {
  'review.decided': { reviewId: string }
  /** One of Desk's tasks may have changed. It also comes for every open task after a start. */
  'task.changed': { taskId: string }

  'chat.turn': Record<string, never>
  'mission.work': { missionId: string }
  /** Users' monthly limits have changed, so work that one of them paused may go on. */
  'limits.changed': Record<string, never>

  /** Something that the monitors should look at now: a deploy has ended, or its platform reports trouble. */
  'monitor.alerted': Record<string, never>
  'monitor.check': { monitorId: string }
  'monitor.report': Record<string, never>

  /** The base branch has a new commit, whoever made it. */
  'forge.merged': { commit: string }
  'forge.watch': Record<string, never>
  /** Something may have changed on Gitea. A look that began after `askedAt` has seen it. */
  'forge.look': { repositoryId: string; askedAt?: string }

  'deploy.poll': { environment: Environment }
  'deploy.ordered': { deploymentId: string }
  /** Its status says how: `live`, `unconfirmed`, `failed` or `superseded`. */
  'deploy.ended': { deploymentId: string }

  /** A mission of Support's. */
  'support.work': { missionId: string }
  'support.forget': { missionIds: string[] }
  'support.poll': Record<string, never>
  'support.send': { messageId: string }

  /** One of Coder's tasks is live in production, or is merged where there is no production. */
  'feature.shipped': { taskId: string; commit: string }
}

export type JobKind = keyof Payloads

/**
 * `events` is for quick work by code, `chat` for the orchestrator, `outside` for calls to services, `work` for long jobs,
 * and `checks` for Monitor, so that services that hang hold up nothing else. Support has its own, which a flood of
 * tickets can fill without keeping another specialist waiting.
 */
export type QueueName = 'events' | 'chat' | 'outside' | 'work' | 'checks' | 'support'

export interface JobContext {
  crew: Crew
  projectId: string
  jobId: string
  /** How often this job has been postponed. */
  delays: number
  signal: AbortSignal
}

/** It may be cut off anywhere and called again. `Later` postpones it, `Unreachable` too; any other error ends it and is reported. */
export type Handler<Kind extends JobKind> = (context: JobContext, payload: Payloads[Kind]) => Promise<void>

/** Tells the user of a job that has failed for good, in place of the usual line in the chat. */
export type GiveUp<Kind extends JobKind> = (
  crew: Crew,
  projectId: string,
  payload: Payloads[Kind],
  reason: string,
) => Promise<void>

/** A job that throws it is tried again, more and more seldom, for a day. */
export { Unreachable }

/** Its message is meant for the user, and it shows no fault in VibeBox. */
export const isExpected = (error: unknown): error is Error => error instanceof Unreachable || error instanceof VibeError
