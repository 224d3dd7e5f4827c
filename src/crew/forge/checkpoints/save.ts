import { NotFound, VibeError } from '../../../contracts/errors.ts'
import { type Folder, inFolder } from '../../../desk/git/folder.ts'
import { worktreeHere } from '../../../desk/git/record.ts'
import { requireBranch } from '../../../desk/git/repository.ts'
import { look } from '../../../desk/git/staging.ts'
import { findRepository, findTask, type TaskRow } from '../../../desk/records.ts'
import { newId, now } from '../../../store/store.ts'
import type { Git } from '../../../system/git.ts'
import { findCharge } from '../../coder/records.ts'
import type { Crew } from '../../crew.ts'
import { isExpected } from '../../jobs.ts'
import { fetchBranch, overGit, type Remote, toRemote } from '../gitea/remote.ts'
import { fetchedRef, findLink } from '../place.ts'
import { callsAfter, type Checkpoint, findCheckpoint, isHeldBy, readStamp, refsOf, writeStamp } from './record.ts'

const PUSH_TIMEOUT_MS = 120_000
const RETRY_MS = 15_000
/** A checkpoint is nobody's commit. */
const NOBODY = { 'user.name': 'VibeBox', 'user.email': 'vibebox@localhost' }

/** Tasks whose last push failed. Until it is tried again, their steps do not wait for Gitea. */
const postponed = new Set<string>()

const moved = (): VibeError =>
  new VibeError('lease-lost', 'Another node has taken this task over, so this one stopped.')

export async function save(crew: Crew, task: TaskRow): Promise<void> {
  if (postponed.has(task.id)) return
  try {
    await push(crew, task)
  } catch (error) {
    if (error instanceof VibeError && error.kind === 'lease-lost') throw error
    if (crew.desk.closing.aborted || error instanceof NotFound) return
    if (!isExpected(error)) console.error(error)
    postponed.add(task.id)
    setTimeout(() => saveAgain(crew, task.id), RETRY_MS).unref()
  }
}

async function saveAgain(crew: Crew, id: string): Promise<void> {
  postponed.delete(id)
  // The task may have moved or gone meanwhile.
  await findTask(crew.store, id)
    .then((task) => save(crew, task))
    .catch(() => {})
}

async function push(crew: Crew, task: TaskRow): Promise<void> {
  const { desk, store } = crew
  const [worktree, link] = [worktreeHere(desk, task), await findLink(crew, task.repository_id)]
  if (!link || !worktree || worktree.isReclaimed || task.stage === 'done') return
  if (!(await findCheckpoint(crew, task.id))?.holder && (await findCharge(crew, task.id))?.is_over !== 0) return
  const repository = await findRepository(store, task.repository_id)
  await inFolder(desk, worktree, async (folder) => {
    const place = { crew, projectId: task.project_id, repository, repo: folder.repo, link, isProduct: false }
    await pushFolder(await toRemote(place, desk.closing), task, folder)
  })
}

async function pushFolder(remote: Remote, task: TaskRow, folder: Folder): Promise<void> {
  const [{ crew }, { worktree }] = [remote, folder]
  const known = await findCheckpoint(crew, task.id)
  const last = known?.holder ? known : undefined
  if (last && !isHeldBy(last, worktree)) throw moved()
  // Read before the folder is, so that it never covers more than the commit holds.
  const covered = last?.last_call ?? ''
  const last_call = (await callsAfter(crew, task.id, covered)).at(-1)?.id ?? covered
  const { git, tree } = await look(folder)
  const commit = await commitOf(git, tree, await requireBranch(git, worktree.branch), last?.commit_id)
  const holder = last?.holder ?? newId()
  if (commit !== last?.commit_id) {
    if (!(await isPublished(remote, worktree))) return
    const args = ['push', '--force', '--no-follow-tags', '--no-signed', '--']
    await overGit({ ...remote, repo: { ...remote.repo, git } }, (admitted, address) =>
      admitted.bytes([...args, address, `${commit}:${refsOf(task.id)}${holder}`], {
        signal: remote.gitea.signal,
        timeoutMs: PUSH_TIMEOUT_MS,
      }),
    )
  }
  if (readStamp(worktree)?.holder !== holder) writeStamp(worktree, task.id, holder)
  await record(crew, task, { holder, commit_id: commit, last_call }, last?.holder ?? '')
}

/** The last one is a parent, so that it stays in reach of a node that has read the row but not yet fetched. */
async function commitOf(git: Git, tree: string, tip: string, last?: string | null): Promise<string> {
  if (last && (await git.text(['rev-parse', `${last}^{tree}`, `${last}^1`])) === `${tree}\n${tip}`) return last
  const parents = ['-p', tip, ...(last ? ['-p', last] : [])]
  return git.with({}, NOBODY).text(['commit-tree', '--no-gpg-sign', '-m', 'Work in progress', ...parents, tree])
}

/** A task that is based on commits which the user has not pushed must not publish them. */
async function isPublished(remote: Remote, { baseBranch, baseCommit }: Folder['worktree']): Promise<boolean> {
  const { git } = remote.repo
  if (await git.contains(fetchedRef(remote, baseBranch), baseCommit)) return true
  return git.contains(await fetchBranch(remote, baseBranch), baseCommit)
}

type Saved = Pick<Checkpoint, 'holder' | 'commit_id' | 'last_call'>

async function record({ store }: Crew, task: TaskRow, saved: Saved, lastHolder: string): Promise<void> {
  const { id, project_id, repository_id } = task
  await store.db
    .insertInto('checkpoints')
    .values({ id, project_id, repository_id, ...saved, created_at: now() })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(saved).where('checkpoints.holder', '=', lastHolder))
    .returning('id')
    .executeTakeFirstOrThrow(moved)
}
