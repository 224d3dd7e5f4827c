import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Db } from '../../store/database.ts'
import type { Tables } from '../../store/tables.ts'
import type { Desk } from '../desk.ts'
import { findEntry } from './folder.ts'
import { worktreeHere } from './record.ts'
import { openRepository } from './repository.ts'

/** Where `root` lists a worktree of a repository that has gone, it is that repository. Its tasks go on there. */
export async function followMove(desk: Desk, root: string): Promise<void> {
  const { settings, store } = desk
  const repositories = await store.db.selectFrom('repositories').selectAll().where('folder', 'like', '/%').execute()
  for (const gone of repositories.filter((row) => !existsSync(join(row.folder, '.git')))) {
    const repo = await openRepository(settings, root)
    await store.commit(gone.project_id, [{ type: 'project.changed' }], async (tx) => {
      const tasks = tx.selectFrom('tasks').selectAll().where('repository_id', '=', gone.id)
      const worktrees = (await tasks.where('worktree', 'is not', null).execute()).map((task) =>
        worktreeHere(desk, task)!,
      )
      if (worktrees.some((worktree) => !worktree.isReclaimed && findEntry(repo, worktree)))
        await recordMove(tx, gone, root)
    })
  }
}

export async function recordMove(
  tx: Db,
  { id, project_id, folder }: Pick<Tables['repositories'], 'id' | 'project_id' | 'folder'>,
  root: string,
): Promise<void> {
  await tx.updateTable('repositories').set({ folder: root }).where('id', '=', id).execute()
  await tx
    .updateTable('projects')
    .set({ folder: root })
    .where('id', '=', project_id)
    .where('folder', '=', folder)
    .execute()
}
