import { type Schema, texts } from '../schema.ts'
import type { OfProject } from './core.ts'

export interface ForgeTables {
  /** The last commit seen on a base branch that is watched. The id is the repository's. */
  base_tips: OfProject & { commit_id: string }
  /** The id is the repository's. */
  gitea_links: OfProject & {
    url: string
    name: string
    /** Where the webhook was last asked to point. */
    hook_url: string
    /** Null if Gitea refused. */
    hook_id: number | null
    delivered_at: string | null
    /** When the last whole look began. */
    looked_at: string
    /** Issues up to this number are from before, and are left alone. */
    old_issues: number
    /** The latest change to an issue that was seen, by Gitea's clock. */
    issues_since: string | null
    problem: string
    /** Set if it was made on the installation's Gitea, and is reached with that token. */
    provided_at: string | null
  }
  /** `dropped`: its task was closed because it was. `ended`: it was closed because its task was merged. */
  gitea_issues: OfProject & { source: string; number: number; task_id: string; state: 'open' | 'dropped' | 'ended' }
}

export const FORGE: Schema = {
  base_tips: { columns: texts('id project_id commit_id created_at') },
  gitea_links: {
    columns: {
      ...texts('id project_id url name hook_url delivered_at looked_at issues_since problem created_at'),
      hook_id: 'integer',
      old_issues: 'integer',
    },
    indexes: ['project_id'],
  },
  gitea_issues: {
    columns: { ...texts('id project_id source task_id state created_at'), number: 'integer' },
    indexes: ['source state'],
  },
}
