import type { ForgeCard, GiteaChoice, GiteaLink } from '../../contracts/crew/forge.ts'
import { repositoriesOf } from '../../desk/board/repositories.ts'
import type { Crew } from '../crew.ts'
export async function listForges(crew: Crew, projectId: string): Promise<ForgeCard[]> {
  const all = await repositoriesOf(crew.store.db, projectId)
  return all.map(({ id, folder, baseBranch }) => ({ repositoryId: id, folder, baseBranch, gitea: null }))
}
export declare function lookNow(crew: Crew, projectId: string): Promise<void>
export declare function connect(crew: Crew, id: string, choice: GiteaChoice): Promise<GiteaLink>
export declare function disconnect(crew: Crew, id: string): Promise<{ message: string }>
