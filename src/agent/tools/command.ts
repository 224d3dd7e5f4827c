import { join } from 'node:path'
import { prepareHome } from '../../system/lasting-home.ts'
import { confineWithNetwork, type Online } from '../../system/network/online.ts'
import { type ProcessOptions, type ProcessResult, runProcess } from '../../system/process.ts'
import { isFenced } from '../../system/sandbox.ts'
import { type Service, startService } from '../../system/service.ts'
import { readSettings } from '../../system/settings.ts'
import { findToolchains } from '../../system/toolchains.ts'
import { confinementFor, keepingGitInPlace } from './confinement.ts'
import type { WorkspaceOptions } from './index.ts'
import { Workspace } from './workspace.ts'

type Options = Omit<WorkspaceOptions, 'artifacts'>

export const inBash = (line: string): string[] => ['bash', '--norc', '-c', '--', line]

async function enclose(options: Options, argv: string[], serves = false): Promise<[Workspace, Online]> {
  const { home, env: userEnv } = options.settings ?? readSettings(process.env)
  const { reach = {} } = options
  const workspace = new Workspace(options.root, options.writable ?? ['.'], home)
  const usual = confinementFor(workspace, options.readable ?? [], findToolchains(userEnv), isFenced(options.sandbox))
  const cwd = join(workspace.root, options.commandFolder ?? '')
  const env = { ...usual.env, ...(reach.home && prepareHome(reach.home, userEnv)), ...reach.env }
  return [
    workspace,
    await confineWithNetwork(options.sandbox, argv, { ...usual, ...reach, cwd, env }, { userEnv, serves }),
  ]
}

function withRefusals(output: string, { refused }: Online): string {
  if (refused.size === 0) return output
  const hosts = [...refused].join(', ')
  return `${output.trimEnd()}\n[The sandbox refused to connect to ${hosts}. It can be allowed under Hosts, in the project's rules.]\n`
}

/** Runs a line of bash in a workspace's sandbox, and asks nobody. Its output ends with any hosts that were refused. */
export async function runInWorkspace(options: Options, line: string, how: ProcessOptions): Promise<ProcessResult> {
  const [workspace, online] = await enclose(options, inBash(line))
  await using _ = online
  const result = await keepingGitInPlace(workspace, () => runProcess(online.command, how))
  return { ...result, output: withRefusals(result.output, online) }
}

export type ConfinedService = Service & Pick<Online, 'ports' | 'reach'>

/** Starts a program that goes on running in a workspace's sandbox. */
export async function startInWorkspace(
  options: Options,
  argv: string[],
  { serves, speaksOnStdout }: { serves?: boolean; speaksOnStdout?: boolean },
): Promise<ConfinedService> {
  const [workspace, online] = await enclose(options, argv, serves)
  const service = startService(online.command, { speaksOnStdout })
  const ended = keepingGitInPlace(workspace, () => service.ended).finally(online[Symbol.asyncDispose])
  return {
    ...service,
    ended,
    ports: online.ports,
    reach: online.reach,
    output: () => withRefusals(service.output(), online),
    stop: async () => void (await Promise.all([service.stop(), ended])),
  }
}
