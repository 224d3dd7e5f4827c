import type { OfProject } from '../crew/core.ts'
import { type Schema, texts } from '../schema.ts'

export interface WorkspacesTables {
  workspaces: OfProject & {
    user_id: string
    /** The node whose disk holds it. Null on a single box. */
    node: string | null
  }
}

export const WORKSPACES: Schema = {
  workspaces: { columns: texts('id project_id user_id node created_at'), indexes: ['unique project_id user_id'] },
}
