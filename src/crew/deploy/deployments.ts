import type { Environment } from '../../contracts/crew/core.ts'
import type { Db } from '../../store/database.ts'
import type { Crew } from '../crew.ts'

export interface Deployment {
  id: string
  environment: Environment
  commit: string
  /** `live` means that the target was seen to run this commit. */
  status: 'queued' | 'deploying' | 'live' | 'failed'
  note: string
  url: string | null
  /** The key that it was asked for under. Null for one that the platform began by itself. */
  key: string | null
  at: string
}

export interface DeployOrder {
  /** Within the project. Asking again under the same key changes nothing. */
  key: string
  projectId: string
  environment: Environment
  commit: string
  /** Production needs an approved review, of this commit or of the one whose merge made it. */
  reviewId?: string
}

export declare function hasTarget(crew: Crew, projectId: string, environment: Environment): Promise<boolean>
/** Gives its id. The jobs `deploy.ended` and `monitor.alerted` follow. */
export declare function orderDeploy(crew: Crew, tx: Db, order: DeployOrder): Promise<string>
export declare function findDeployment(crew: Crew, id: string): Promise<Deployment>
/** The latest first. */
export declare function recentDeployments(
  crew: Crew,
  projectId: string,
  environment?: Environment,
): Promise<Deployment[]>
/** What the target says now. Undefined where there is none. */
export declare function askTarget(
  crew: Crew,
  projectId: string,
  environment: Environment,
  signal: AbortSignal,
): Promise<{ isRunning?: boolean; commit?: string; detail: string } | undefined>
/** Saves the service's recent logs, which can be very large, with secrets masked. False where there is no way to get them. */
export declare function saveLogs(
  crew: Crew,
  projectId: string,
  environment: Environment,
  file: string,
  signal: AbortSignal,
): Promise<boolean>
