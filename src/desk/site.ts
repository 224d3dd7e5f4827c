import { permissionsFor } from '../agent/levels.ts'
import { findSandbox } from '../system/sandbox.ts'
import type { Site } from './assignment.ts'
import type { Desk } from './desk.ts'
import { ensureWorktree, gitInSandbox } from './git/worktree.ts'
import { findProject, findRepository, type TaskRow } from './records.ts'

/** Makes the task's worktree unless it is there. */
export async function openSite(desk: Desk, task: TaskRow): Promise<Site> {
  const { store, settings } = desk
  const [project, repository] = [
    await findProject(store, task.project_id),
    await findRepository(store, task.repository_id),
  ]
  const [worktree, sandbox] = await Promise.all([ensureWorktree(desk, task, repository), findSandbox(settings.env)])
  const workspace = {
    root: worktree.path,
    commandFolder: repository.packageFolder,
    protectedPaths: project.protectedPaths,
    reach: { ...(await gitInSandbox(desk, worktree)), hosts: project.hosts },
    ...permissionsFor(project),
    sandbox,
    settings,
  }
  return { desk, task, project, repository, worktree, workspace }
}
