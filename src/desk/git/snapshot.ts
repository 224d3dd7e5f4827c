import { refusal } from '../../contracts/errors.ts'
import type { Desk } from '../desk.ts'
import type { TaskRow } from '../records.ts'
import { asAuthor } from './author.ts'
import { type Folder, inFolder, isOnBranch } from './folder.ts'
import { someOf } from './names.ts'
import { requireWorktree } from './record.ts'
import { requireBranch } from './repository.ts'
import { stage } from './staging.ts'
import { changedSubmodules } from './submodules.ts'

/** Commits the worktree as it stands to its branch, unless nothing has changed. Gives the branch's commit. */
export async function snapshot(desk: Desk, task: TaskRow): Promise<string> {
  return inFolder(desk, requireWorktree(desk, task), (folder) => commitFolder(desk, task, folder))
}

export async function commitFolder(desk: Desk, task: TaskRow, folder: Folder): Promise<string> {
  const { git, worktree } = folder
  if (!(await isOnBranch(folder)))
    throw refusal(`${worktree.path} has left its branch. Run "git switch ${worktree.branch}" there.`)
  const submodules = await changedSubmodules(folder, false)
  if (submodules.length > 0)
    throw refusal(`A task cannot change a submodule. Have the changes in ${someOf(submodules)} undone.`)
  const [tip, tree] = [await requireBranch(git, worktree.branch), await stage(folder)]
  if (tree === (await git.treeOf(tip))) return tip
  await refuseUnfiltered(folder, tip, tree)
  const commit = await (await asAuthor(desk, git, task.id)).commit(tree, [tip], task.title)
  await git.bytes(['update-ref', `refs/heads/${worktree.branch}`, commit, tip])
  return commit
}

/** A required filter may be what encrypts the file. */
async function refuseUnfiltered({ git, missedFilters }: Folder, tip: string, tree: string): Promise<void> {
  if (missedFilters.length === 0) return
  const input = await git.bytes(['diff-tree', '-r', '-z', '--name-only', '--diff-filter=d', tip, tree])
  const said = await git.fields(['check-attr', '-z', '--stdin', 'filter'], 'utf8', { input })
  const paths = said.filter((_, at) => at % 3 === 0 && missedFilters.includes(said[at + 2]!))
  if (paths.length === 0) return
  await git.bytes(['read-tree', '--reset', tip])
  const advice = `Commit them yourself in ${git.folder}, or undo those changes.`
  throw refusal(`These need a git filter that VibeBox does not run: ${someOf(paths)}. ${advice}`)
}
