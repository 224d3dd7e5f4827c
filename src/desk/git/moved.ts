import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Db } from '../../store/database.ts'
import type { Tables } from '../../store/tables.ts'
import type { Desk } from '../desk.ts'
import { findEntry } from './folder.ts'
import type { Worktree } from './record.ts'
import { openRepository } from './repository.ts'

/** Where `root` lists a worktree of a repository that has gone, it is that repository. Its tasks go on there. */
export async function followMove({ settings, store }: Desk, root: string): Promise<void> {
  const repositories = await store.db.selectFrom('repositories').selectAll().execute()
  for (const { id, project_id, folder } of repositories.filter(({ folder }) => !existsSync(join(folder, '.git')))) {
    const repo = await openRepository(settings, root)
    await store.commit(project_id, [{ type: 'project.changed' }], async (tx) => {
      const worktrees = await worktreesOf(tx, id)
      if (worktrees.some(({ worktree }) => !worktree.isReclaimed && findEntry(repo, worktree)))
        await recordMove(tx, { id, project_id, folder }, root)
    })
  }
}

async function worktreesOf(tx: Db, repositoryId: string): Promise<{ taskId: string; worktree: Worktree }[]> {
  const tasks = tx.selectFrom('tasks').select(['id', 'worktree']).where('repository_id', '=', repositoryId)
  const rows = await tasks.where('worktree', 'is not', null).execute()
  return rows.map((row) => ({ taskId: row.id, worktree: JSON.parse(row.worktree!) }))
}

export async function recordMove(
  tx: Db,
  { id, project_id, folder }: Pick<Tables['repositories'], 'id' | 'project_id' | 'folder'>,
  root: string,
): Promise<void> {
  for (const { taskId, worktree } of await worktreesOf(tx, id)) {
    const moved = JSON.stringify({ ...worktree, repository: root })
    await tx.updateTable('tasks').set({ worktree: moved }).where('id', '=', taskId).execute()
  }
  await tx.updateTable('repositories').set({ folder: root }).where('id', '=', id).execute()
  await tx
    .updateTable('projects')
    .set({ folder: root })
    .where('id', '=', project_id)
    .where('folder', '=', folder)
    .execute()
}
