import { type Schema, texts } from '../schema.ts'
import type { OfProject } from './core.ts'

export interface CoderTables {
  /** The tasks that Crew takes from the board to production. The id is the task's. */
  crew_tasks: OfProject & { mission_id: string; is_over: number }
}

export const CODER: Schema = {
  crew_tasks: { columns: { ...texts('id project_id mission_id created_at'), is_over: 'integer' } },
}
