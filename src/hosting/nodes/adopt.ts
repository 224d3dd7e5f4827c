// Projects that have no seat: those of a box that was moved here, and apps that a command made.
import { existsSync } from 'node:fs'
import { copyOf, isManaged } from '../../desk/git/home.ts'
import { fired, type Seat } from '../../store/cluster.ts'
import type { Db } from '../../store/database.ts'
import { report } from '../../store/patience.ts'
import type { Node } from './node.ts'
import { leastLoaded, reseat } from './seating.ts'

async function adopt(node: Node, takesAll: boolean): Promise<void> {
  const { store, settings, name } = node
  const orphans = store.db.selectFrom('projects').select(['id', 'kind', 'folder']).where('seat', 'is', null)
  for (const { id, kind, folder } of await orphans.execute()) {
    const repositories = await store.db
      .selectFrom('repositories')
      .select(['id', 'folder'])
      .where('project_id', '=', id)
      .execute()
    const folders =
      kind === 'app' ? [folder] : repositories.map((row) => (isManaged(row) ? copyOf(settings, row.id) : row.folder))
    async function claimFiles(tx: Db): Promise<void> {
      const tasks = tx.updateTable('tasks').set({ node: name }).where('worktree', 'is not', null)
      await tasks.where('project_id', '=', id).where('node', 'is', null).execute()
      await tx
        .updateTable('workspaces')
        .set({ node: name })
        .where('project_id', '=', id)
        .where('node', 'is', null)
        .execute()
    }
    if (folders.some(existsSync)) await reseat(node, id, [null, name], claimFiles)
    else if (takesAll && kind === 'code') await reseat(node, id, [null, await leastLoaded(node)])
  }
}

/** The node that has a project's files takes it at once. The others leave it time to start, and then share the rest. */
export async function adoptWhileSeated(node: Node, { name, leaving }: Seat): Promise<void> {
  if (name !== node.name) return
  let adopting = adopt(node, false).catch(report)
  const again = (): unknown => (adopting = adopting.then(() => adopt(node, true)).catch(report))
  const timer = setInterval(again, 6 * node.settings.takeoverMs)
  await fired(leaving)
  clearInterval(timer)
  await adopting
}
