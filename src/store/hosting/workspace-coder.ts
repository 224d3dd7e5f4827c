import type { OfProject } from '../crew/core.ts'
import { type Schema, texts } from '../schema.ts'

export interface WorkspaceCoderTables {
  /** Coder's conversation in a workspace. The id is the workspace's. */
  workspace_coders: OfProject & {
    run_id: string
    /** `waiting` is for the user's answer. */
    status: 'idle' | 'working' | 'waiting'
    /** How many daemons died during this turn. */
    deaths: number
    /** The last of the project's conversation that it has been shown. */
    moment_id: string
    updated_at: string
  }
  /** The id is the task's that was made of the workspace's commit. */
  workspace_offers: OfProject & {
    workspace_id: string
    commit_id: string
    /** The base branch's commit that it follows from. */
    base_id: string
    tree_id: string
    /** Git's objects in base64, until the task has them. The workspace may be on another node than its project. */
    pack: string | null
  }
}

export const WORKSPACE_CODER: Schema = {
  workspace_coders: {
    columns: { ...texts('id project_id run_id status moment_id created_at updated_at'), deaths: 'integer' },
    indexes: ['status'],
  },
  workspace_offers: {
    columns: texts('id project_id workspace_id commit_id base_id tree_id pack created_at'),
    indexes: ['workspace_id'],
  },
}
