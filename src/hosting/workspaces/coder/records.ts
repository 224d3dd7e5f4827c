import type { Db } from '../../../store/database.ts'
import { now, type Store } from '../../../store/store.ts'
import type { Tables } from '../../../store/tables.ts'

export type CoderRow = Tables['workspace_coders']

export const findCoder = (db: Db, workspaceId: string): Promise<CoderRow | undefined> =>
  db.selectFrom('workspace_coders').selectAll().where('id', '=', workspaceId).executeTakeFirst()

export const saveCoder = (tx: Db, workspaceId: string, changes: Partial<CoderRow>): Promise<unknown> =>
  tx
    .updateTable('workspace_coders')
    .set({ ...changes, updated_at: now() })
    .where('id', '=', workspaceId)
    .execute()

/** Begins the keys of a run's replies in the timeline. */
export const replyPrefix = ({ run_id }: CoderRow): string => `workspace ${run_id} `

/** Those of this node in which Coder has work. */
export const busyWorkspaces = ({ db, node }: Store): Promise<Tables['workspaces'][]> =>
  db
    .selectFrom('workspace_coders')
    .innerJoin('workspaces', 'workspaces.id', 'workspace_coders.id')
    .innerJoin('projects', 'projects.id', 'workspaces.project_id')
    .selectAll('workspaces')
    .where('workspace_coders.status', '=', 'working')
    .$if(node !== null, (query) => query.where('workspaces.node', '=', node))
    .execute()
