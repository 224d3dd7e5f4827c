import type { Role } from '../../contracts/hosting/caller.ts'
import type { OfProject } from '../crew/core.ts'
import { type Schema, texts } from '../schema.ts'

export interface AccessTables {
  /** The operator needs no row. */
  members: OfProject & { user_id: string; role: Role }
}

export const ACCESS: Schema = {
  members: {
    columns: texts('id project_id user_id role created_at'),
    indexes: ['unique project_id user_id', 'user_id'],
  },
}
