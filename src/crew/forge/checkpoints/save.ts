import { setTimeout as pause } from 'node:timers/promises'
import { errorMessage, NotFound, VibeError } from '../../../contracts/errors.ts'
import { inFolder } from '../../../desk/git/folder.ts'
import { type Worktree, worktreeHere } from '../../../desk/git/record.ts'
import { requireBranch } from '../../../desk/git/repository.ts'
import { look } from '../../../desk/git/staging.ts'
import { findTask, type TaskRow } from '../../../desk/records.ts'
import { newId, now } from '../../../store/store.ts'
import type { Git } from '../../../system/git.ts'
import { findCharge } from '../../coder/records.ts'
import type { Crew } from '../../crew.ts'
import { fetchBranch, openRemote, overGit, type Remote } from '../gitea/remote.ts'
import { fetchedRef, findLink } from '../place.ts'
import { callsAfter, type Checkpoint, findCheckpoint, isHeldBy, refsOf, writeStamp } from './record.ts'

const PATIENCE_MS = 10_000
const RETRY_MS = 15_000
/** A checkpoint is nobody's commit. */
const NOBODY = { 'user.name': 'VibeBox', 'user.email': 'vibebox@localhost' }

/** Tasks whose push failed or is slow. It is made up for in the background, and their steps do not wait for that. */
const behind = new Set<string>()

const moved = (): VibeError =>
  new VibeError('lease-lost', 'Another node has taken this task over, so this one stopped.')
const hasMoved = (error: unknown): boolean => error instanceof VibeError && error.kind === 'lease-lost'

export async function save(crew: Crew, task: TaskRow): Promise<void> {
  if (behind.has(task.id)) return
  const pushing = push(crew, task)
  const { promise: late, resolve } = Promise.withResolvers<false>()
  const timer = setTimeout(resolve, PATIENCE_MS, false)
  const isSaved = await Promise.race([pushing.then(() => true), late])
    .catch((error) => (hasMoved(error) ? Promise.reject(error) : false))
    .finally(() => clearTimeout(timer))
  if (isSaved || behind.has(task.id)) return
  behind.add(task.id)
  void makeUp(crew, task, pushing).finally(() => behind.delete(task.id))
}

async function makeUp(crew: Crew, task: TaskRow, first: Promise<void>): Promise<void> {
  const again = async (): Promise<void> => push(crew, await findTask(crew.store, task.id))
  for (let tries = 0; ; tries++)
    try {
      return await (tries === 0 ? first.then(again) : again())
    } catch (error) {
      if (hasMoved(error) || error instanceof NotFound || crew.desk.closing.aborted) return
      if (tries === 0) console.error(`Task ${task.id} waits to be pushed to Gitea. ${errorMessage(error)}`)
      await pause(RETRY_MS, undefined, { ref: false })
    }
}

function push(crew: Crew, task: TaskRow): Promise<void> {
  const { desk } = crew
  return desk.inTurn(`checkpoint ${task.id}`, async () => {
    const [worktree, link] = [worktreeHere(desk, task), await findLink(crew, task.repository_id)]
    if (!link || !worktree || worktree.isReclaimed || task.stage === 'done') return
    const known = await findCheckpoint(crew, task.id)
    const last = known?.holder ? known : undefined
    if (!last && (await findCharge(crew, task.id))?.is_over !== 0) return
    if (last && !isHeldBy(last, worktree)) throw moved()
    // Read before the folder is, so that it never covers more than the commit holds.
    const covered = last?.last_call ?? ''
    const last_call = (await callsAfter(crew, task.id, covered)).at(-1)?.id ?? covered
    const { git, commit } = await inFolder(desk, worktree, async (folder) => {
      const seen = await look(folder)
      const tip = await requireBranch(seen.git, worktree.branch)
      return { git: seen.git, commit: await commitOf(seen.git, seen.tree, tip, last?.commit_id) }
    })
    const holder = last?.holder ?? newId()
    if (commit !== last?.commit_id) {
      const remote = await openRemote(crew, task.project_id, task.repository_id, desk.closing)
      if (!(await isPublished(remote, worktree))) return
      await send({ ...remote, repo: { ...remote.repo, git } }, `${commit}:${refsOf(task.id)}${holder}`)
    }
    await desk.inTurn(worktree.path, async () => {
      if (!last && (await findTask(crew.store, task.id)).stage === 'done') return
      if (!last) writeStamp(worktree, task.id, holder)
      await record(crew, task, { holder, commit_id: commit, last_call }, last?.holder ?? '')
    })
  })
}

function send(remote: Remote, refspec: string): Promise<unknown> {
  const args = ['push', '--force', '--no-follow-tags', '--no-signed', '--']
  return overGit(remote, (git, address) => git.bytes([...args, address, refspec], { signal: remote.gitea.signal }))
}

/** The last one is a parent, so that it stays in reach of a node that has read the row but not yet fetched. */
async function commitOf(git: Git, tree: string, tip: string, last?: string | null): Promise<string> {
  if (last && (await git.text(['rev-parse', `${last}^{tree}`, `${last}^1`])) === `${tree}\n${tip}`) return last
  const parents = ['-p', tip, ...(last ? ['-p', last] : [])]
  return git.with({}, NOBODY).text(['commit-tree', '--no-gpg-sign', '-m', 'Work in progress', ...parents, tree])
}

/** A task that is based on commits which the user has not pushed must not publish them. */
async function isPublished(remote: Remote, { baseBranch, baseCommit }: Worktree): Promise<boolean> {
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
