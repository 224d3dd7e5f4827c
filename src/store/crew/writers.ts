import { type Schema, texts } from '../schema.ts'
import type { OfProject } from './core.ts'

export interface WritersTables {
  /** The tasks made of approved PRDs. The id is the review's and the section's index. */
  prd_tasks: OfProject & { task_id: string }
}

export const WRITERS: Schema = {
  prd_tasks: { columns: texts('id project_id task_id created_at'), indexes: ['project_id'] },
}
