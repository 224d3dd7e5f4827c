import { join } from 'node:path'
import { type ProcessOptions, type ProcessResult, runProcess } from '../../system/process.ts'
import { confine } from '../../system/sandbox.ts'
import { readSettings } from '../../system/settings.ts'
import { confinementFor, findToolchains, keepingGitInPlace } from './confinement.ts'
import type { WorkspaceOptions } from './index.ts'
import { Workspace } from './workspace.ts'

/** Runs a line of bash in a workspace's sandbox, and asks nobody. */
export function runInWorkspace(
  options: Omit<WorkspaceOptions, 'artifacts'>,
  line: string,
  how: ProcessOptions,
): Promise<ProcessResult> {
  const { home, env } = options.settings ?? readSettings(process.env)
  const workspace = new Workspace(options.root, options.writable ?? ['.'], home)
  const usual = confinementFor(workspace, options.readable ?? [], findToolchains(env))
  const cwd = join(workspace.root, options.commandFolder ?? '')
  const confinement = { ...usual, ...options.reach, cwd, env: { ...usual.env, ...options.reach?.env } }
  const command = confine(options.sandbox, ['bash', '--norc', '-c', '--', line], confinement)
  return keepingGitInPlace(workspace, () => runProcess(command, how))
}
