import type { WorkspaceOptions } from '../agent/tools/index.ts'
import type { Repository } from '../contracts/projects.ts'
import type { Spec } from '../contracts/tasks.ts'
import type { Run } from '../store/run.ts'
import type { Redactor } from '../system/redactor.ts'
import type { Settings } from '../system/settings.ts'
import type { Desk } from './desk.ts'
import type { Worktree } from './git/record.ts'
import type { ProjectRecord, TaskRow } from './records.ts'

/** A task in its worktree. */
export interface Site {
  desk: Desk
  task: TaskRow
  project: ProjectRecord
  repository: Repository
  worktree: Worktree
  /** The project's, which may be fenced. */
  settings: Settings
  /** The sandbox and permissions of whatever runs there. */
  workspace: Omit<WorkspaceOptions, 'artifacts'>
}

/** A site while a run works on it. */
export interface Assignment extends Site {
  workspace: WorkspaceOptions
  /** In an implementation it is the approved one. A vibe task has none. */
  spec: Spec | undefined
  run: Run
  signal: AbortSignal
  /** Fires when other tasks want its place among the runs at once. */
  givesWay?: AbortSignal
  redactor: Redactor
}
