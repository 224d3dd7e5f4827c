import { existsSync } from 'node:fs'
import { refusal, Unreachable, VibeError } from '../../../contracts/errors.ts'
import type { Repository } from '../../../contracts/projects.ts'
import { copyOf, isManaged } from '../../../desk/git/home.ts'
import { findRepository } from '../../../desk/records.ts'
import { settingsFor } from '../../../store/fence.ts'
import type { Crew } from '../../crew.ts'
import { isExpected } from '../../jobs.ts'
import { clientOf, fetchCommit, pull, toRemote } from '../gitea/remote.ts'
import type { GiteaRepository } from '../gitea/trial.ts'
import { fetchedRef, findLink, type Place } from '../place.ts'
import { fillFrom, newDraft } from './draft.ts'

function whatIsMissing({ settings }: Crew, repository: Pick<Repository, 'folder'>): string {
  const advice = 'Its code is in reach again when its own node is back. Connected to Gitea, any node can work on it.'
  if (!settings.databaseUrl) return `The repository ${repository.folder} has gone from VibeBox's home.`
  return `This node has no ${isManaged(repository) ? 'copy of' : 'folder'} ${repository.folder}. ${advice}`
}

export function cloneMissing(crew: Crew, { id }: Pick<Repository, 'id'>): Promise<void> {
  const { desk, settings, store } = crew
  return desk.inTurn(`copy ${id}`, async () => {
    if (existsSync(copyOf(settings, id))) return
    const [repository, link] = [await findRepository(store, id), await findLink(crew, id)]
    if (!link) {
      const project = store.db.selectFrom('projects').innerJoin('repositories', 'project_id', 'projects.id')
      const { seat } = await project.select('seat').where('repositories.id', '=', id).executeTakeFirstOrThrow()
      // A stand-in keeps the work for the node that has the code.
      throw seat === store.node
        ? refusal(whatIsMissing(crew, repository))
        : new Unreachable(whatIsMissing(crew, repository))
    }
    const gitea = await clientOf(crew, link, desk.closing)
    const { object_format_name } = await gitea.call<GiteaRepository>(`GET /repos/${link.name}`)
    await using draft = await newDraft(await settingsFor(crew, link.project_id), id, object_format_name)
    const place = { crew, projectId: link.project_id, repository, repo: draft.repo, link, isProduct: false }
    await fillFrom(await toRemote(place, desk.closing))
    draft.keep()
  })
}

export async function fetchMissing(place: Place, commit: string): Promise<void> {
  if (!place.link || !/^[0-9a-f]{40,64}$/.test(commit) || (await place.repo.git.treeOf(commit))) return
  // Otherwise Gitea has no such commit either.
  await fetchCommit(await toRemote(place, place.crew.desk.closing), commit).catch((error) => {
    if (!(error instanceof VibeError)) throw error
  })
}

/** Another node may have seen the base branch move. With Gitea down, this one goes on from what it has. */
export async function catchUp(place: Place): Promise<void> {
  const { crew, repository, repo } = place
  const tips = crew.store.db.selectFrom('base_tips').select('commit_id').where('id', '=', repository.id)
  const seen = (await tips.executeTakeFirst())?.commit_id
  const fetched = await repo.git.ask(['show-ref', '--verify', '--hash', fetchedRef(place)])
  if (fetched && seen && (seen === fetched || (await repo.git.contains(fetched, seen)))) return
  try {
    await pull(await toRemote(place, crew.desk.closing))
  } catch (error) {
    if (!isExpected(error)) throw error
  }
}
