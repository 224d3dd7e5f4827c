// Makes a task of a workspace's changes. From there they take the way of Coder's own: judge, staging, review and merge.
import { refusal } from '../../../contracts/errors.ts'
import type { NewTask } from '../../../contracts/api-desk.ts'
import type { Crew } from '../../../crew/crew.ts'
import { dispatch } from '../../../crew/missions/missions.ts'
import { addTask } from '../../../desk/board/tasks.ts'
import { someOf } from '../../../desk/git/names.ts'
import { now } from '../../../store/store.ts'
import type { WorkspaceRow } from '../folder.ts'
import { afterUpdate, namesIn, textOf, type Updated } from './update.ts'

const MAX_PACK_BYTES = 25 * 2 ** 20

async function packChanges({ git, place, base }: Updated): Promise<Record<'commit_id' | 'tree_id' | 'pack', string>> {
  const ids = /^([0-9a-f]+)\n([0-9a-f]+)$/.exec(await textOf(git(['rev-parse', 'HEAD', 'HEAD^{tree}'])))
  if (!ids) throw refusal('Your workspace could not be read. See what "git fsck" says in its terminal.')
  const [commit_id, tree_id, baseTree] = [ids[1]!, ids[2]!, await place.repo.git.treeOf(base)]
  if (tree_id === baseTree) throw refusal('Your workspace has no changes to offer.')
  const call = { input: `${tree_id}\n^${baseTree}\n`, maxBytes: MAX_PACK_BYTES }
  const pack = await git(['pack-objects', '--stdout', '--revs', '--quiet'], call)
  return { commit_id, tree_id, pack: pack.toString('base64') }
}

export const offer = (crew: Crew, workspace: WorkspaceRow, title: string): Promise<{ taskId: string }> =>
  afterUpdate(crew, workspace, title, async (updated) => {
    const { id: workspace_id, project_id } = workspace
    const changes = { ...(await packChanges(updated)), workspace_id, base_id: updated.base }
    const files = namesIn(await updated.git(['diff', '-z', '--name-only', updated.base, 'HEAD']))
    const brief = `This was written in the IDE, so the work is done unless a check fails. It changes ${someOf(files)}.`
    const fields: NewTask = { title, description: brief, mode: 'vibe', labels: ['ide'], images: [] }
    const task = await addTask(crew.desk, project_id, fields, async (tx, id) => {
      const row = { id, project_id, created_at: now() }
      const order = { projectId: project_id, key: `offer ${id}`, specialist: 'coder', title, brief } as const
      const mission_id = await dispatch(crew, tx, order)
      await tx
        .insertInto('crew_tasks')
        .values({ ...row, mission_id, retries: 0, is_over: 0 })
        .execute()
      await tx
        .insertInto('workspace_offers')
        .values({ ...row, ...changes })
        .execute()
    })
    return { taskId: task.id }
  })
