import { permissionsFor } from '../agent/levels.ts'
import { settingsFor } from '../store/fence.ts'
import { sandboxFor } from '../system/sandbox.ts'
import type { Site } from './assignment.ts'
import type { Desk } from './desk.ts'
import { ensureWorktree } from './git/create.ts'
import { gitInSandbox } from './git/private.ts'
import type { Worktree } from './git/record.ts'
import { findProject, findRepository, type TaskRow } from './records.ts'

/** Makes the task's worktree unless it is there. */
export async function openSite(desk: Desk, task: TaskRow): Promise<Site> {
  return siteIn(desk, task, await ensureWorktree(desk, task, await findRepository(desk.store, task.repository_id)))
}

/** The site of a worktree as it stands, which an agent may be working in. */
export async function siteIn(desk: Desk, task: TaskRow, worktree: Worktree): Promise<Site> {
  const { store } = desk
  const settings = await settingsFor(desk, task.project_id)
  const [project, repository] = [
    await findProject(store, task.project_id),
    await findRepository(store, task.repository_id),
  ]
  const sandbox = await sandboxFor(settings)
  const workspace = {
    root: worktree.path,
    commandFolder: repository.packageFolder,
    protectedPaths: project.protectedPaths,
    reach: { ...(await gitInSandbox(desk, worktree)), home: `${worktree.path}.home`, hosts: project.hosts },
    ...permissionsFor(project),
    sandbox,
    settings,
  }
  return { desk, task, project, repository, worktree, workspace, settings }
}
