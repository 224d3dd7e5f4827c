// How far a target's commands are trusted.
import { inBash } from '../../agent/tools/command.ts'
import type { Environment } from '../../contracts/crew/core.ts'
import type { CommandTarget } from '../../contracts/crew/deploy.ts'
import { refusal, VibeError } from '../../contracts/errors.ts'
import { settingsFor } from '../../store/fence.ts'
import type { Launch } from '../../system/errand.ts'
import { isInside } from '../../system/files.ts'
import { sandboxFor } from '../../system/sandbox.ts'
import type { Settings } from '../../system/settings.ts'
import { findToolchains } from '../../system/toolchains.ts'
import { modelKey, type Place, variablesOf } from './target.ts'

const NOT_PASSED = /^(ANTHROPIC|OPENAI|GEMINI|GOOGLE_GEMINI|CLAUDE|VIBEBOX)_/

/** Staging runs commits that a model wrote and nobody has approved. */
export const isConfined = (target: CommandTarget, environment: Environment): boolean =>
  target.isConfined ?? environment === 'staging'

/** For saving a target, and again for each of its commands. */
export function checkFence({ isFenced }: Settings, target: CommandTarget, environment: Environment): void {
  if (isFenced && !isConfined(target, environment))
    throw refusal(`In a shared project the commands of ${environment} must be confined. Change that in its target.`)
  if (isFenced && target.folders.length > 0)
    throw refusal(`A shared project reaches no folder of this machine. Take them out of the target of ${environment}.`)
}

export async function launchOf(
  { crew, projectId, environment }: Place,
  target: CommandTarget,
  line: string,
  { path: cwd, commit }: { path: string; commit: string },
): Promise<Launch> {
  const settings = await settingsFor(crew, projectId)
  const { env: userEnv, home } = settings
  checkFence(settings, target, environment)
  const key = await modelKey(crew)
  const withoutKey = (variables: [string, string | undefined][]): typeof userEnv =>
    Object.fromEntries(variables.filter(([, value]) => !key || value?.trim() !== key))
  const inherited = withoutKey(Object.entries(userEnv).filter(([name]) => !NOT_PASSED.test(name)))
  const own = {
    ...withoutKey(Object.entries(await variablesOf(crew, projectId, environment))),
    VIBEBOX_COMMIT: commit,
    VIBEBOX_ENVIRONMENT: environment,
  }
  const argv = inBash(line)
  if (!isConfined(target, environment)) return { argv, cwd, env: { ...inherited, ...own } }

  const sandbox = await sandboxFor(settings)
  if (sandbox.kind === 'none')
    throw new VibeError(
      'refused',
      `The commands of ${environment} are confined, but there is no sandbox, because ${sandbox.reason}. Nothing was run. To let them out: vibebox target set PROJECT ${environment} --confined no`,
    )
  const toolchains = findToolchains(userEnv)
  const confinement = {
    cwd,
    readable: toolchains.folders,
    writable: [cwd, ...target.folders],
    hidden: [...toolchains.folders, ...target.folders].some((folder) => isInside(home, folder)) ? [home] : [],
    links: toolchains.links,
    hosts: target.hosts,
    env: { ...toolchains.env, CI: '1', NO_COLOR: '1', ...own },
  }
  return { argv, cwd, env: inherited, confined: { sandbox, confinement } }
}
