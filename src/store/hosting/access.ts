import type { AuditEntry } from '../../contracts/hosting/access.ts'
import type { Role } from '../../contracts/hosting/caller.ts'
import type { OfProject } from '../crew/core.ts'
import { type Schema, texts } from '../schema.ts'

export interface AccessTables {
  /** The operator needs no row. */
  members: OfProject & { user_id: string; role: Role }
  /** Rows are only ever added, and outlast their project and their user. */
  audit: Pick<AuditEntry, 'id' | 'via' | 'action' | 'subject' | 'hash'> & {
    project_id: string | null
    project_name: string
    user_id: string | null
    user_name: string
    credential_id: string | null
    subject_id: string
    commit_id: string | null
    created_at: string
  }
}

export const ACCESS: Schema = {
  members: {
    columns: texts('id project_id user_id role created_at'),
    indexes: ['unique project_id user_id', 'user_id'],
  },
  audit: {
    columns: {
      ...texts('id project_id project_name user_id user_name via credential_id'),
      ...texts('action subject subject_id commit_id hash created_at'),
    },
    indexes: ['project_id id'],
  },
}
