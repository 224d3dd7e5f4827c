import type { Repository } from '../../contracts/projects.ts'
import type { Crew } from '../crew.ts'
import { type JobContext, Unreachable } from '../jobs.ts'
import type { Writing } from './files.ts'
import { localForge } from './local.ts'
import { openPlace } from './place.ts'

/** Where a repository's base branch lives: the local repository, or Gitea. Every method is safe to call again. */
export interface Forge {
  kind: 'local' | 'gitea'
  repository: Repository
  /** The base branch's commit, which the local repository then has. */
  baseTip(): Promise<string>
  /** Pushes a task's judged commit and opens or updates its pull request. The local forge has none. */
  propose(context: JobContext, taskId: string, commit: string): Promise<{ url: string | null }>
  /** Merges that very commit, leaves the task `done`, and gives the base branch's new commit. */
  merge(context: JobContext, taskId: string, commit: string): Promise<{ commit: string } | { conflicts: string[] }>
  /** One commit on the base branch, for text that the user approved. */
  commitFiles(
    context: JobContext,
    key: string,
    files: Record<string, string>,
    message: string,
    replaces?: Writing['replaces'],
  ): Promise<{ commit: string }>
}

/** By default of the project's first repository, which is the product's. */
export async function forgeOf(crew: Crew, projectId: string, repositoryId?: string): Promise<Forge> {
  const place = await openPlace(crew, projectId, repositoryId)
  return place.link ? (await import('./gitea/forge.ts')).giteaForge(place) : localForge(place)
}

/** Brings in what the forge has now. While that is down, what was last fetched stands. */
export async function refreshBase(crew: Crew, projectId: string): Promise<void> {
  await (await forgeOf(crew, projectId)).baseTip().catch((error) => {
    if (!(error instanceof Unreachable)) throw error
  })
}
