// A deploy command runs on one node, and only that node's disk knows how it went.
import { persist } from '../../store/patience.ts'
import { errandEnd, type ErrandEnd } from '../../system/errand.ts'
import type { Crew } from '../crew.ts'
import type { DeploymentRow } from './records.ts'

const LOOK_EVERY_MS = 500

export const isElsewhere = ({ store }: Crew, { node }: DeploymentRow): boolean => node !== null && node !== store.node

/** False if another node has started the command, as a stand-in may have while this one stood still. */
export async function claim({ store: { db, node } }: Crew, id: string): Promise<boolean> {
  if (!node) return true
  const free = db.updateTable('deployments').where(({ eb }) => eb('node', 'is', null).or('node', '=', node))
  return (await free.set({ node }).where('id', '=', id).executeTakeFirstOrThrow()).numUpdatedRows === 1n
}

/** Stores the command's end with its deployment, in case the project has gone to another node by then. */
export async function reportEnd({ store, desk }: Crew, id: string, folder: string): Promise<void> {
  let end: ErrandEnd | undefined
  while (!desk.closing.aborted && !(end = await errandEnd(folder, 0))) await Bun.sleep(LOOK_EVERY_MS)
  const own = store.db.updateTable('deployments').where((row) => row.and({ id, node: store.node }))
  if (end) await persist(() => own.set({ errand_end: JSON.stringify(end) }).execute())
}

/** Undefined while the command may be running, or its node may yet come back and tell. */
export function endElsewhere({ store }: Crew, row: DeploymentRow, isOverdue: boolean): ErrandEnd | undefined {
  if (row.errand_end) return JSON.parse(row.errand_end)
  return !isOverdue && store.cluster?.mayReturn(row.node!) ? undefined : { outcome: 'lost' }
}
