import type { Db } from '../store/database.ts'
import type { Crew } from './crew.ts'
import type { JobKind, Payloads } from './jobs.ts'

export interface Schedule<Kind extends JobKind> {
  /** Within the project. Setting it again replaces it. */
  key: string
  kind: Kind
  payload: Payloads[Kind]
  /** An interval in milliseconds, whose first run is at once, or a cron expression in the daemon's time zone. */
  when: number | string
}

export declare function setSchedule<Kind extends JobKind>(
  crew: Crew,
  tx: Db,
  projectId: string,
  schedule: Schedule<Kind>,
): Promise<void>
export declare function dropSchedule(tx: Db, projectId: string, key: string): Promise<void>

/** Adds a job for each schedule that is due. At most one waits for a schedule, and a restart neither repeats nor skips one. */
export class Clock {
  constructor(readonly crew: Crew) {}
  async start(): Promise<void> {}
  async stop(): Promise<void> {}
}
