// Starts the MCP servers that a project's settings name.
import { homedir } from 'node:os'
import type { Endpoint } from '../agent/mcp/client.ts'
import type { McpServer } from '../contracts/engine.ts'
import { confineWithNetwork } from '../system/network/online.ts'
import { findRegistries } from '../system/registries.ts'
import { type Service, startService } from '../system/service.ts'
import type { Env } from '../system/settings.ts'
import { findToolchains } from '../system/toolchains.ts'
import type { Site } from './assignment.ts'

/** Where the operator chose it, it has no sandbox. It starts in their home, where no file of the agent's can steer it. */
export async function startUsersServer({ command, args, url, secrets }: McpServer, site: Site): Promise<Endpoint> {
  if (url) return { url, headers: secrets }
  const argv = [command!, ...args]
  if (site.settings.isFenced) return startApart(argv, secrets, site)
  const { PATH, HOME = homedir() } = site.settings.env
  return startService({ argv, cwd: HOME, env: { PATH, HOME, ...secrets } }, { speaksOnStdout: true })
}

/** In a sandbox of its own, with no files. It reaches the project's Hosts, and the registries for `npx` and `uvx`. */
async function startApart(argv: string[], secrets: Env, { settings, project, workspace }: Site): Promise<Service> {
  const [toolchains, registries] = [findToolchains(settings.env), findRegistries(settings.env, true)]
  const confinement = {
    cwd: '/tmp',
    readable: [...toolchains.folders, ...registries.files],
    links: toolchains.links,
    hosts: [...registries.hosts, ...project.hosts],
    env: { ...toolchains.env, ...registries.env, ...secrets },
  }
  const online = await confineWithNetwork(workspace.sandbox, argv, confinement, { userEnv: settings.env })
  const service = startService(online.command, { speaksOnStdout: true })
  const ended = service.ended.finally(online[Symbol.asyncDispose])
  return { ...service, ended, stop: async () => void (await Promise.all([service.stop(), ended])) }
}
