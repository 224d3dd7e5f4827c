import { refusal, VibeError } from '../../contracts/errors.ts'
import { type Call, capture } from '../../system/capture.ts'
import { confine, type Sandbox, sandboxFor } from '../../system/sandbox.ts'
import type { Settings } from '../../system/settings.ts'
import { findToolchains } from '../../system/toolchains.ts'
import type { WorkspaceFolder } from './folder.ts'

const UNATTENDED = ['-c', 'core.hooksPath=/dev/null', '-c', 'commit.gpgSign=false', '-c', 'gc.auto=0']

/** Gives what git printed, and throws if it failed. None of that can be trusted. */
export type GitInside = (args: string[], call?: Call) => Promise<Buffer>

export async function requireSandbox(settings: Settings): Promise<Sandbox> {
  const sandbox = await sandboxFor(settings)
  if (sandbox.kind === 'none') throw refusal(`A workspace needs the sandbox, and there is none: ${sandbox.reason}.`)
  return sandbox
}

/** The clone's settings can name any program, so git runs there only in the sandbox. */
export async function gitInside(settings: Settings, { root, home, mounts }: WorkspaceFolder): Promise<GitInside> {
  const sandbox = await requireSandbox(settings)
  const { folders, links, env } = findToolchains(settings.env)
  const confinement = { cwd: root, writable: [root], readable: folders, links, home, mounts, env }
  return async (args, call) => {
    const { code, stdout, stderr, isCut } = await capture(
      confine(sandbox, ['git', ...UNATTENDED, ...args], confinement),
      call,
    )
    if (isCut) throw refusal('The changes in your workspace are too large. Add large files to .gitignore.')
    if (code !== 0) throw new VibeError('failed', `git ${args[0]} failed in your workspace: ${stderr}`)
    return stdout
  }
}
