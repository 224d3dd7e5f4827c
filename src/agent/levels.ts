import type { ProjectSettings } from '../contracts/projects.ts'
import type { WorkspaceOptions } from './tools/index.ts'

export declare function permissionsFor(
  settings: Pick<ProjectSettings, 'level' | 'commands'>,
): Pick<WorkspaceOptions, 'policy' | 'asksBeforeEdits'>
