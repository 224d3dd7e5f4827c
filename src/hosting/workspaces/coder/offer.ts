// Makes a task of a workspace's changes. From there they take the way of Coder's own: judge, staging, review and merge.
import { refusal } from '../../../contracts/errors.ts'
import type { Crew } from '../../../crew/crew.ts'
import { dispatch } from '../../../crew/missions/missions.ts'
import { removeTask } from '../../../desk/board/removal.ts'
import { addTask } from '../../../desk/board/tasks.ts'
import { close } from '../../../desk/flow/actions.ts'
import { readyRun } from '../../../desk/flow/runs.ts'
import { begin } from '../../../desk/flow/steering.ts'
import { combine } from '../../../desk/git/combine.ts'
import { ensureWorktree } from '../../../desk/git/create.ts'
import { inFolder } from '../../../desk/git/folder.ts'
import { moveFolder } from '../../../desk/git/staging.ts'
import { findProject } from '../../../desk/records.ts'
import { now } from '../../../store/store.ts'
import type { WorkspaceRow } from '../folder.ts'
import { afterUpdate, textOf, type Updated } from './update.ts'

const MAX_PACK_BYTES = 100 * 2 ** 20
const BRIEF =
  'These changes were written in the IDE, and are in the worktree already. Change them only as far as the checks or the reviewer ask.'

export const offer = (crew: Crew, workspace: WorkspaceRow, title: string): Promise<{ taskId: string }> =>
  afterUpdate(crew, workspace, title, async (updated) => {
    const { desk, store } = crew
    const { id: workspace_id, project_id } = workspace
    const commit = await importChanges(updated, title)
    const earlier = await store.db
      .selectFrom('workspace_offers')
      .innerJoin('tasks', 'tasks.id', 'workspace_offers.id')
      .select('tasks.id')
      .where('workspace_id', '=', workspace_id)
      .where('stage', '!=', 'done')
      .execute()
    const fields = { title, description: BRIEF, mode: 'vibe', labels: ['ide'], images: [] } satisfies Parameters<
      typeof addTask
    >[2]
    const { id } = await addTask(desk, project_id, fields)
    await submit(crew, id, updated, commit).catch(async (error) => {
      await removeTask(desk, id)
      throw error
    })
    const commit_id = await textOf(updated.git(['rev-parse', 'HEAD']))
    await crew.commit(project_id, async (tx) => {
      const row = { id, project_id, created_at: now() }
      const order = { projectId: project_id, key: `offer ${id}`, specialist: 'coder', title, brief: BRIEF } as const
      const mission_id = await dispatch(crew, tx, order)
      await tx
        .insertInto('crew_tasks')
        .values({ ...row, mission_id, retries: 0, is_over: 0 })
        .execute()
      await tx
        .insertInto('workspace_offers')
        .values({ ...row, workspace_id, commit_id })
        .execute()
    })
    // The new offer holds all that these did.
    for (const task of earlier) await close(desk, task.id)
    return { taskId: id }
  })

/** Gives a commit of the project's repository, on top of its base branch. Git checks each object on its way in. */
async function importChanges({ git, place: { repo }, base }: Updated, title: string): Promise<string> {
  const tree = await textOf(git(['rev-parse', 'HEAD^{tree}']))
  const baseTree = await repo.git.treeOf(base)
  if (tree === baseTree) throw refusal('Your workspace has no changes to offer.')
  const input = `${tree}\n^${baseTree}\n`
  const pack = await git(['pack-objects', '--stdout', '--revs', '--quiet'], { input, maxBytes: MAX_PACK_BYTES })
  await repo.git.bytes(['index-pack', '--strict', '--stdin'], { input: pack })
  const known = /^[0-9a-f]+$/.test(tree) && (await repo.git.treeOf(tree))
  if (!known) throw refusal('Your workspace could not be read. See what "git fsck" says in its terminal.')
  return repo.git.commit(known, [base], title)
}

function submit({ desk, store }: Crew, taskId: string, { place }: Updated, commit: string): Promise<unknown> {
  return desk.withTask(taskId, async (task) => {
    const worktree = await ensureWorktree(desk, task, place.repository)
    await inFolder(desk, worktree, async (folder) => {
      const { baseCommit } = worktree
      const { tree, isClean } = await combine(folder.git, baseCommit, commit)
      if (!isClean) throw refusal(`${worktree.baseBranch} has just moved. Offer your changes again.`)
      await moveFolder(folder, baseCommit, await folder.git.commit(tree, [baseCommit], task.title))
    })
    const project = await findProject(store, task.project_id)
    await readyRun(store, task, project, 'implement', project.engine ?? 'built-in')
    return begin(desk, task, 'judge')
  })
}
