import { type Schema, texts } from '../schema.ts'
import type { OfProject } from './core.ts'

export interface CoderTables {
  /** The tasks that Crew takes from the board to production. The id is the task's. */
  crew_tasks: OfProject & {
    mission_id: string
    /** How often it was sent back for what the judge missed. */
    retries: number
    /** Of the judged commit, while the task is in review. */
    review_id: string | null
    /** The base branch's commit, once that has the work. */
    merged_commit: string | null
    is_over: number
  }
}

export const CODER: Schema = {
  crew_tasks: {
    columns: {
      ...texts('id project_id mission_id review_id merged_commit created_at'),
      retries: 'integer',
      is_over: 'integer',
    },
    indexes: ['project_id is_over', 'mission_id'],
  },
}
