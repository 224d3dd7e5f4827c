// The end of a task's refs, and of the folders that it has left behind.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { NotFound } from '../../../contracts/errors.ts'
import { isUnderWay } from '../../../desk/flow/standing.ts'
import { forCopies, rootOf } from '../../../desk/git/home.ts'
import { worktreeHere } from '../../../desk/git/record.ts'
import { openRepository, type Repo, worktreesFolder } from '../../../desk/git/repository.ts'
import { findRepository, type TaskRow } from '../../../desk/records.ts'
import { isOurs } from '../../../store/cluster.ts'
import { remove } from '../../../system/files.ts'
import type { Crew } from '../../crew.ts'
import { isExpected } from '../../jobs.ts'
import { openRemote, overGit } from '../gitea/remote.ts'
import { findLink } from '../place.ts'
import { type Checkpoint, findCheckpoint, readStamp, refsOf, stampPath } from './record.ts'
import { discard } from './restore.ts'
import { save } from './save.ts'

const TIMEOUT_MS = 30_000

/** What fails is done by the next tidying. */
const putOff = (error: unknown): unknown => isExpected(error) || console.error(error)

/** Whatever is left of the task on this node is from now on like any other task's. */
export async function release(crew: Crew, task: TaskRow): Promise<void> {
  const saved = await findCheckpoint(crew, task.id)
  if (!saved?.holder) return
  remove(stampPath(worktreeHere(crew.desk, task)!))
  await crew.store.db.updateTable('checkpoints').set({ holder: '' }).where('id', '=', task.id).execute()
  await dropRefs(crew, saved).catch(putOff)
}

async function dropRefs(crew: Crew, { id, project_id, repository_id }: Checkpoint): Promise<void> {
  if (await findLink(crew, repository_id)) {
    const remote = await openRemote(crew, project_id, repository_id, crew.desk.closing)
    const call = { signal: crew.desk.closing, timeoutMs: TIMEOUT_MS }
    await overGit(remote, async (git, address) => {
      const listed = await git.text(['ls-remote', '--', address, `${refsOf(id)}*`], call)
      const refs = listed.split(/\s+/).filter((word) => word.startsWith(refsOf(id)))
      if (refs.length > 0) await git.bytes(['push', '--delete', '--no-signed', '--', address, ...refs], call)
    })
  }
  const ended = crew.store.db.updateTable('checkpoints').set({ commit_id: null })
  await ended.where((row) => row.and({ id, holder: '' })).execute()
}

/** Makes up for whatever a crash, or Gitea being down, has left undone. */
export async function tidyCheckpoints(crew: Crew): Promise<void> {
  const { settings, store, desk } = crew
  const folder = worktreesFolder(settings)
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (name.endsWith('.git')) await discardIfStale(crew, join(folder, name.slice(0, -'.git'.length))).catch(putOff)

  const ended = store.db.selectFrom('checkpoints').selectAll().where('holder', '=', '')
  for (const saved of await ended.where('commit_id', 'is not', null).execute())
    if (await isOurs(store, saved.project_id)) await dropRefs(crew, saved).catch(putOff)
  await store.db
    .deleteFrom('checkpoints')
    .where('commit_id', 'is', null)
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('tasks').select('id').whereRef('tasks.id', '=', 'checkpoints.id'))),
    )
    .execute()

  const coders = store.db.selectFrom('crew_tasks').innerJoin('tasks', 'tasks.id', 'crew_tasks.id').selectAll('tasks')
  for (const task of await coders.where('is_over', '=', 0).where('node', '=', store.node).execute())
    if (!isUnderWay(task) && !desk.closing.aborted) await save(crew, task).catch(putOff)
}

function discardIfStale(crew: Crew, path: string): Promise<void> {
  return crew.desk.inTurn(path, async () => {
    const stamp = readStamp({ path })
    if (!stamp) return
    const saved = await findCheckpoint(crew, stamp.taskId)
    const tasks = crew.store.db.selectFrom('tasks').select('id').where('id', '=', stamp.taskId)
    if (saved ? saved.holder === stamp.holder : await tasks.executeTakeFirst()) return
    await discard(crew, await repoHere(crew, stamp.repositoryId), { path, branch: stamp.branch })
    // It may have pushed once more after the task had ended.
    if (saved && !saved.holder) await dropRefs(crew, saved)
  })
}

async function repoHere({ store, settings }: Crew, id: string): Promise<Repo | undefined> {
  const repository = await findRepository(store, id).catch((error) =>
    error instanceof NotFound ? undefined : Promise.reject(error),
  )
  const root = repository && rootOf(settings, repository)
  return root && existsSync(root) ? openRepository(forCopies(settings), root) : undefined
}
