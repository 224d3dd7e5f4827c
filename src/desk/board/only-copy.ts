// A folder of the user's outlives its project. What VibeBox keeps goes with it, and may be all that there is.
import { refusal } from '../../contracts/errors.ts'
import type { Repository } from '../../contracts/projects.ts'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import { isManaged } from '../git/home.ts'

/** Names the code that would be lost with this repository, if any. */
async function whatIsLost(db: Db, repository: Repository): Promise<string | undefined> {
  const { id, folder } = repository
  if (!isManaged(repository)) return undefined
  const link = await db.selectFrom('gitea_links').selectAll().where('id', '=', id).executeTakeFirst()
  if (!link || link.provided_at) return folder
  const unmerged = await db
    .selectFrom('tasks')
    .innerJoin('task_runs', 'task_id', 'tasks.id')
    .select('number')
    .where((row) => row.and({ repository_id: id, kind: 'implement' as const }))
    .where('status', '!=', 'done')
    .executeTakeFirst()
  return unmerged && `work in ${folder} that is not merged, such as task #${unmerged.number}'s`
}

export async function refuseToLoseCode(db: Db, repositories: Repository[]): Promise<void> {
  for (const repository of repositories) {
    const lost = await whatIsLost(db, repository)
    if (lost)
      throw refusal(
        `VibeBox may hold the only copy of ${lost}. Download the code first, and then confirm that it is to be deleted (--delete-code).`,
      )
  }
}

/** Every node that has a copy then deletes it. */
export async function noteRemoved(tx: Db, projectId: string, repositories: Repository[]): Promise<void> {
  for (const { id } of repositories) {
    const link = await tx.selectFrom('gitea_links').selectAll().where('id', '=', id).executeTakeFirst()
    await tx.deleteFrom('checkpoints').where('project_id', '=', projectId).where('repository_id', '=', id).execute()
    const row = { id, removed_from: projectId, provided: link?.provided_at ? link.name : null, created_at: now() }
    await tx
      .insertInto('removed_repositories')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
}
