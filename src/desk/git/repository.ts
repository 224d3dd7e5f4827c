import type { Settings } from '../../system/settings.ts'

export interface Found {
  root: string
  /** Where the folder given lies below the root, or empty. */
  subfolder: string
  /** The one to base tasks on. */
  branch: string
}

/** Refuses a folder that is missing, is no repository or has no commit yet. */
export declare function inspectRepository(settings: Settings, folder: string): Promise<Found>
export declare function listBranches(settings: Settings, root: string): Promise<string[]>
