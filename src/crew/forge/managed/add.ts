// New repositories that VibeBox keeps: cloned from Gitea, or started empty.
import { Forbidden, refusal, VibeError } from '../../../contracts/errors.ts'
import { type Caller, OPERATOR } from '../../../contracts/hosting/caller.ts'
import type { Source } from '../../../contracts/hosting/storage.ts'
import { addProject, projectRow } from '../../../desk/board/projects.ts'
import { addRepository, repositoryRow } from '../../../desk/board/repositories.ts'
import { suggestForBranch } from '../../../desk/board/suggest.ts'
import { findProject } from '../../../desk/records.ts'
import type { Db } from '../../../store/database.ts'
import { fenced, isFenced } from '../../../store/fence.ts'
import { lockProject } from '../../../store/members.ts'
import { noteMaker, requireStock } from '../../../store/stock.ts'
import { newId } from '../../../store/store.ts'
import type { Crew } from '../../crew.ts'
import { saveSecrets } from '../../secrets.ts'
import { toUser } from '../gitea/client.ts'
import { askToLook, startPolling } from '../gitea/link.ts'
import { tokenName } from '../gitea/remote.ts'
import { type Plan, startEmpty, startFromGitea } from './start.ts'
import { settleDraft } from './unfinished.ts'

function isFolder(caller: Caller, given: Source): given is Source & { folder: string } {
  if (given.folder === undefined) return false
  if (given.gitea) throw new VibeError('usage', 'Give a folder or a repository on Gitea, not both.')
  if (caller.userId !== OPERATOR)
    throw new Forbidden('Only the operator can add a folder of this machine. Clone from Gitea, or start empty.')
  return true
}

export async function newProject(crew: Crew, caller: Caller, given: Source): Promise<{ id: string }> {
  if (isFolder(caller, given)) return addProject(crew.desk, given)
  const id = newId()
  const requireRoom = (db: Db): Promise<void> => requireStock(crew.store, db, 'projects', caller)
  await addManaged(crew, caller, { projectId: id, isNew: true, requireRoom }, given, async (tx, folder) => {
    await tx
      .insertInto('projects')
      .values({ ...projectRow(given.name ?? folder, folder), id, seat: crew.store.node })
      .execute()
    await noteMaker(tx, id, caller.userId)
  })
  return { id }
}

export async function newRepository(crew: Crew, caller: Caller, id: string, given: Source): Promise<{ id: string }> {
  if (isFolder(caller, given)) return addRepository(crew.desk, id, given.folder)
  await findProject(crew.store, id)
  const requireRoom = (db: Db): Promise<void> =>
    requireStock(crew.store, db, 'repositories', { userId: caller.userId, projectId: id })
  return addManaged(crew, caller, { projectId: id, requireRoom }, given, async (tx) => {
    if (!(await lockProject(tx, id))) throw refusal('The project was removed meanwhile.')
  })
}

interface Into {
  projectId: string
  isNew?: true
  requireRoom(db: Db): Promise<void>
}

type Before = (tx: Db, name: string) => Promise<unknown>

/** A user's additions take turns, so that nobody fills the disk or the line with many at once. */
function addManaged(
  crew: Crew,
  caller: Caller,
  { projectId, isNew, requireRoom }: Into,
  given: Source,
  before: Before,
): Promise<{ id: string }> {
  const [{ desk }, id] = [crew, newId()]
  const add = async (): Promise<{ id: string }> => {
    await requireRoom(crew.store.db)
    const isOpen = caller.userId === OPERATOR && (isNew || !(await isFenced(crew.store.db, projectId)))
    const plan = { crew, projectId, id, settings: isOpen ? crew.settings : fenced(crew.settings) }
    await build(plan, given, (tx, name) => requireRoom(tx).then(() => before(tx, name))).catch(async (error) => {
      await settleDraft(crew, id).catch(console.error)
      toUser(error)
    })
    return { id }
  }
  return desk.inTurn(`adding ${caller.userId}`, () => desk.inTurn(`copy ${id}`, add))
}

async function build(plan: Plan, { gitea, name: title }: Source, before: Before): Promise<void> {
  const { crew, projectId, id } = plan
  if (!gitea && !title)
    throw new VibeError('usage', 'Give a folder, a repository on Gitea, or a name with which to start empty.')
  const { draft, name, branch, remote } = await (gitea ? startFromGitea(plan, gitea) : startEmpty(plan, title!))
  const commands = await suggestForBranch(draft.repo, branch)
  const row = { ...repositoryRow(projectId, { root: name, subfolder: '', branch }, commands), id }
  if (gitea) await saveSecrets(crew, projectId, { [tokenName(id)]: gitea.token })
  await crew.store.commit(projectId, [{ type: 'project.changed' }], async (tx) => {
    await before(tx, name)
    await tx.insertInto('repositories').values(row).execute()
    crew.store.afterCommit(tx, draft.keep)
    if (!remote) return
    await tx.insertInto('gitea_links').values(remote.link).execute()
    // The first look registers the webhook.
    await startPolling(crew, tx, remote.link)
    await askToLook(crew, tx, remote.link)
  })
}
