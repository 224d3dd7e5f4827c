// Changes that were written in the IDE come as a task with git's objects. They go to the judge, and need no agent.
import { refusal } from '../../contracts/errors.ts'
import { close } from '../../desk/flow/actions.ts'
import { readyRun } from '../../desk/flow/runs.ts'
import { begin } from '../../desk/flow/steering.ts'
import { combine } from '../../desk/git/combine.ts'
import { ensureWorktree } from '../../desk/git/create.ts'
import { type Folder, inFolder } from '../../desk/git/folder.ts'
import { moveFolder } from '../../desk/git/staging.ts'
import { findProject, type TaskRow } from '../../desk/records.ts'
import type { Tables } from '../../store/tables.ts'
import type { Crew } from '../crew.ts'
import { openPlace } from '../forge/place.ts'

type Offer = Tables['workspace_offers']

/** False unless the task is an offer whose changes it has yet to be given. */
export async function takeInOffer(crew: Crew, { id }: TaskRow): Promise<boolean> {
  const { desk, store } = crew
  const offers = store.db.selectFrom('workspace_offers')
  const offer = await offers.selectAll().where('id', '=', id).where('pack', 'is not', null).executeTakeFirst()
  if (!offer) return false
  const replaced = offers
    .innerJoin('tasks', 'tasks.id', 'workspace_offers.id')
    .select('tasks.id')
    .where('workspace_id', '=', offer.workspace_id)
    .where('tasks.id', '<', id)
  for (const earlier of await replaced.execute()) await close(desk, earlier.id)
  await desk.withTask(id, async (task) => {
    if (task.status !== 'todo') return
    const { repository } = await openPlace(crew, task.project_id, task.repository_id)
    await inFolder(desk, await ensureWorktree(desk, task, repository), (folder) => fill(folder, offer, task.title))
    const project = await findProject(store, task.project_id)
    await readyRun(store, task, project, 'implement', project.engine ?? 'built-in')
    await begin(desk, task, 'judge')
  })
  await store.db.updateTable('workspace_offers').set({ pack: null }).where('id', '=', id).execute()
  return true
}

async function fill(folder: Folder, { pack, tree_id, base_id }: Offer, title: string): Promise<void> {
  const { git, worktree } = folder
  const { branch, baseBranch, baseCommit } = worktree
  if ((await git.tipOf(branch)) !== baseCommit) return
  // They come from a sandbox, so git checks each one.
  await git.bytes(['index-pack', '--strict', '--stdin'], { input: Buffer.from(pack!, 'base64') })
  const { tree, isClean } = await combine(git, baseCommit, await git.commit(tree_id, [base_id], title))
  if (!isClean) throw refusal(`${baseBranch} has changed the same lines meanwhile. Offer your changes again.`)
  await moveFolder(folder, baseCommit, await git.commit(tree, [baseCommit], title))
}
