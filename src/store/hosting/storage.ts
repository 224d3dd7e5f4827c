import type { OfProject } from '../crew/core.ts'
import { type Schema, texts } from '../schema.ts'

export interface StorageTables {
  /** The files of one of Coder's tasks, as they were last pushed to Gitea. The id is the task's. */
  checkpoints: OfProject & {
    repository_id: string
    /** Names the one folder that may push, and its ref. Empty once the task has ended. */
    holder: string
    /** Its tree is the folder, and its first parent the task's branch. Null once the refs have gone. */
    commit_id: string | null
    /** The last tool call whose effects it holds. */
    last_call: string
  }
  /** The artifacts that other nodes can read. The id is the key in S3. */
  stored_files: {
    id: string
    kind: string
    /** A run's id, or a project's. */
    owner: string
    /** The size and time of what S3 has. Null until it has any. */
    version: string | null
    created_at: string
  }
  /** Each node deletes its copy when it finds this. The id is the repository's. */
  removed_repositories: {
    id: string
    removed_from: string
    /** What has yet to be deleted on the installation's Gitea. */
    provided: string | null
    created_at: string
  }
}

export const STORAGE: Schema = {
  checkpoints: {
    columns: texts('id project_id repository_id holder commit_id last_call created_at'),
    indexes: ['project_id'],
  },
  stored_files: { columns: texts('id kind owner version created_at'), indexes: ['owner'] },
  removed_repositories: { columns: texts('id removed_from provided created_at'), indexes: ['removed_from'] },
}
