import { runInWorkspace } from '../agent/tools/command.ts'
import { VibeError } from '../contracts/errors.ts'
import { succeeded } from '../system/process.ts'
import type { Assignment } from './assignment.ts'
import { saveTask } from './records.ts'

/** Runs the repository's set-up command once a worktree, in the sandbox, with package registries in reach. */
export async function setUp({ desk, task, repository, worktree, workspace, signal }: Assignment): Promise<void> {
  if (worktree.isSetUp || !repository.setupCommand) return
  const result = await runInWorkspace(workspace, repository.setupCommand, { timeoutMs: 900_000, signal })
  if (!succeeded(result)) throw new VibeError('failed', `The set-up command failed. ${result.output}`)
  await saveTask(desk.store, task, { worktree: JSON.stringify(Object.assign(worktree, { isSetUp: true })) })
}
