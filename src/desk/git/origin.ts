import type { Repository } from '../../contracts/projects.ts'

/** The server from which a node gets the code that it lacks. */
export interface Origin {
  /** Says what is missing where there is no server to clone from. */
  cloneMissing(repository: Pick<Repository, 'id' | 'folder'>): Promise<void>
}
