// What the operator is told before a project is shared. It enforces nothing: each rule is where its setting is used.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { errorMessage, NotFound } from '../../contracts/errors.ts'
import type { FenceNotice } from '../../contracts/hosting/fence.ts'
import type { Crew } from '../../crew/crew.ts'
import { isConfined } from '../../crew/deploy/launch.ts'
import { TARGETS } from '../../crew/deploy/target.ts'
import { findLink } from '../../crew/forge/place.ts'
import { monitorsOf } from '../../crew/monitor/records.ts'
import { SUPPORT } from '../../crew/support/settings.ts'
import { SEARCH } from '../../crew/writers/search.ts'
import { repositoriesOf } from '../../desk/board/repositories.ts'
import { isManaged } from '../../desk/git/home.ts'
import { readMcpServers } from '../../desk/mcp-servers.ts'
import { findProject } from '../../desk/records.ts'
import { chosenProvider } from '../../models/connect.ts'
import { fenced } from '../../store/fence.ts'
import { openGit } from '../../system/git.ts'
import { checkAddress } from '../../system/network/fence.ts'
import { addressesIn, FencedOff } from '../../system/network/hosts.ts'
import type { Address } from '../../system/network/relay.ts'
import { findRegistries } from '../../system/registries.ts'
import { sandboxFor } from '../../system/sandbox.ts'

type Said = string | false | undefined
type Use = [user: string, address: string | Address | null | undefined]

const ENVIRONMENTS = ['staging', 'production'] as const

async function addressesOf(crew: Crew, id: string): Promise<Use[]> {
  const { store, desk } = crew
  const [targets, { smtp, imap }] = [await TARGETS.read(crew, id), await SUPPORT.read(crew, id)]
  const links = await Promise.all((await repositoriesOf(store.db, id)).map((each) => findLink(crew, each.id)))
  const monitors = (await monitorsOf(store.db, id)).filter(({ kind }) => kind === 'http')
  return [
    ...(await findProject(store, id)).hosts.flatMap(addressesIn).map((host): Use => ["The agent's commands", host]),
    ...(await readMcpServers(desk, id)).map(({ name, url }): Use => [`The MCP server ${name}`, url]),
    ...monitors.map(({ data }): Use => ['A monitor', JSON.parse(data).url]),
    ...links.map((link): Use => ['Gitea', link?.provided_at ? null : link?.url]),
    ...ENVIRONMENTS.flatMap((name) => {
      const target = targets[name]
      const hosts = target?.kind === 'commands' ? target.hosts.flatMap(addressesIn) : []
      return [target?.versionUrl, ...hosts].map((address): Use => [`The target of ${name}`, address])
    }),
    ['Coolify', targets.coolifyUrl],
    ['Web search', (await SEARCH.read(crew, id)).url],
    ['Outgoing mail', smtp],
    ['The mailbox', imap],
  ]
}

async function aboutAddresses(crew: Crew, id: string): Promise<Said[]> {
  const judge = async ([user, address]: Use): Promise<Said> => {
    const error = address && (await checkAddress(fenced(crew.settings), address).catch((thrown) => thrown))
    return error instanceof FencedOff && `${user}: ${error.message}`
  }
  return Promise.all((await addressesOf(crew, id)).map(judge))
}

async function aboutRepositories(crew: Crew, id: string): Promise<Said[]> {
  const said: Said[] = []
  const { env } = crew.settings
  const hasMirror = !Bun.deepEquals(findRegistries(env).env, findRegistries(env, true).env)
  for (const repository of await repositoriesOf(crew.store.db, id)) {
    const { folder, copyFiles, setupCommand } = repository
    if (setupCommand && hasMirror)
      said.push("Set-up commands do not use the package mirrors in this machine's npm or pip settings.")
    if (isManaged(repository)) continue
    const git = await openGit(env, folder)
    const programs = await git.attempt(['grep', '-qE', '(filter|merge)=', 'HEAD', '--', ':(glob)**/.gitattributes'])
    said.push(
      copyFiles.length > 0 && `${copyFiles.join(', ')} will not be copied from ${folder} into new worktrees.`,
      (programs.code === 0 || existsSync(join(folder, '.git/lfs'))) &&
        `Git runs no filter or merge driver in ${folder}, and so no LFS.`,
      existsSync(join(folder, '.gitmodules')) && `The submodules of ${folder} stay empty in new worktrees.`,
      Boolean(await git.ask(['remote'])) &&
        !(await findLink(crew, repository.id)) &&
        `Pull requests cannot be opened from ${folder} with this machine's logins. Connect it to Gitea for those.`,
    )
  }
  return said
}

async function aboutCommands(crew: Crew, id: string): Promise<Said[]> {
  const [project, targets] = [await findProject(crew.store, id), await TARGETS.read(crew, id)]
  const servers = (await readMcpServers(crew.desk, id)).filter(({ command }) => command)
  return [
    project.engine === 'claude-code' && 'Claude Code cannot be its engine. Choose the built-in one.',
    ...servers.map(({ name }) => `The MCP server ${name} runs in a sandbox, without this machine's files or logins.`),
    ...ENVIRONMENTS.flatMap((name) => {
      const target = targets[name]
      if (target?.kind !== 'commands') return []
      return [
        !isConfined(target, name) && `Deploys to ${name} are refused until its commands are confined.`,
        target.folders.length > 0 && `Deploys to ${name} are refused while it names ${target.folders.join(', ')}.`,
      ]
    }),
  ]
}

export async function fenceNotice(crew: Crew, id: string): Promise<FenceNotice> {
  const { store, settings } = crew
  const row = await store.db.selectFrom('projects').selectAll().where('id', '=', id).executeTakeFirst()
  if (!row) throw new NotFound('There is no such project.')
  const parts = row.kind === 'code' ? [aboutCommands, aboutRepositories, aboutAddresses] : []
  const said: Said[] = [
    await sandboxFor(fenced(settings)).then(() => undefined, errorMessage),
    (await chosenProvider(settings).catch(() => undefined)) === 'claude-code' &&
      'It cannot use Claude Code, which is the connected model. Connect one that has a key.',
    row.kind === 'app' && "The app cannot be opened on this machine's desktop. Download it instead.",
    ...(await Promise.all(parts.map((about) => about(crew, id)))).flat(),
  ]
  return { isFenced: row.fenced_at !== null, stops: [...new Set(said.filter((text) => typeof text === 'string'))] }
}
