import type { Crew } from '../../crew/crew.ts'
import type { Tables } from '../../store/tables.ts'
import type { Confinement } from '../../system/sandbox.ts'

export type WorkspaceRow = Tables['workspaces']

export interface WorkspaceFolder extends Pick<Confinement, 'mounts' | 'env'> {
  /** The code. Its `.git` is the user's, so the daemon never runs git in it. */
  root: string
  /** `HOME` for the terminal and for Coder's commands. */
  home: string
}

/** The user's workspace in that project, added if it is new. Nothing is put on disk yet. */
export declare function workspaceOf(crew: Crew, projectId: string, userId: string): Promise<WorkspaceRow>

/** Fills the folder at its first use. After that it takes a few milliseconds. */
export declare function openFolder(crew: Crew, workspace: WorkspaceRow): Promise<WorkspaceFolder>
