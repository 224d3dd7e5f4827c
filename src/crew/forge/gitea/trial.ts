// What a token can do, found out without changing anything.
import type { GiteaAccess, GiteaTrial } from '../../../contracts/crew/forge.ts'
import { NotFound, refusal, VibeError } from '../../../contracts/errors.ts'
import { settingsFor } from '../../../store/fence.ts'
import type { Git } from '../../../system/git.ts'
import type { Crew } from '../../crew.ts'
import { readSecret } from '../../secrets.ts'
import { openPlace, type Place } from '../place.ts'
import { Gitea, Refused, toUser, unless } from './client.ts'
import { tokenName } from './remote.ts'

const MAX_REPOSITORIES = 1000
/** Gitea checks a token's scope before it looks for the repository, and none can have this name. */
const PROBES = { 'write:repository': 'PATCH /repos/-/-', 'write:issue': 'POST /repos/-/-/issues' }

export interface GiteaRepository {
  full_name: string
  default_branch: string
  object_format_name: string
  empty: boolean
  /** In kilobytes. */
  size: number
  permissions: { push: boolean; admin: boolean }
}

export async function placeOf(crew: Crew, repositoryId: string): Promise<Place> {
  const rows = crew.store.db.selectFrom('repositories').select('project_id').where('id', '=', repositoryId)
  const row = await rows.executeTakeFirst()
  if (!row) throw new NotFound('There is no such repository.')
  return openPlace(crew, row.project_id, repositoryId)
}

export function addressOf(given: string): string {
  const { origin, pathname, username, password } = new URL(given)
  if (username || password) throw new VibeError('usage', "Leave the name and password out of Gitea's address.")
  return origin + pathname.replace(/(\/api\/v1)?\/*$/, '')
}

/** A saved token is never sent to another address than its own. */
export async function settle(
  { crew, projectId, link }: Place,
  access: GiteaAccess,
): Promise<{ url: string; token: string }> {
  const url = addressOf(access.url)
  const token = access.token ?? (link?.url === url ? await readSecret(crew, projectId, tokenName(link.id)) : undefined)
  if (!token) throw new VibeError('usage', `Give a token. They are made at ${url}/user/settings/applications.`)
  return { url, token }
}

export async function tryToken(crew: Crew, repositoryId: string, access: GiteaAccess): Promise<GiteaTrial> {
  const place = await placeOf(crew, repositoryId)
  const { url, token } = await settle(place, access)
  const gitea = new Gitea(url, token, crew.desk.closing, await settingsFor(crew, place.projectId))
  return examine(gitea, place.repo.git).catch(toUser)
}

async function tryScopes(gitea: Gitea): Promise<Pick<GiteaTrial, 'user' | 'lacks'>> {
  const user = await gitea.call<{ login?: string }>('GET /user').catch(unless(403))
  const lacks = user ? [] : ['read:user']
  for (const [scope, route] of Object.entries(PROBES))
    await gitea.call(route, {}).catch((error) => {
      if (error instanceof Refused && error.status === 403) lacks.push(scope)
      else unless(404)(error)
    })
  return { user: user?.login ?? null, lacks }
}

/** Refuses unless the token has every scope that is needed, and may push to the repository. */
export async function requireUsable(gitea: Gitea, name: string): Promise<GiteaRepository> {
  requireScopes(await tryScopes(gitea))
  const found = await gitea.call<GiteaRepository>(`GET /repos/${name}`).catch(unless(404))
  if (!found) throw refusal(`${gitea.url} has no repository ${name} that the token can see.`)
  if (!found.permissions.push) throw refusal(`The token's user may not push to ${name}.`)
  return found
}

export function requireScopes({ lacks }: Pick<GiteaTrial, 'lacks'>): void {
  if (lacks.length > 0) throw refusal(`The token lacks ${lacks.join(' and ')}. Make one that has all that is needed.`)
}

export async function examine(gitea: Gitea, git: Git): Promise<GiteaTrial> {
  const scopes = await tryScopes(gitea)
  const found = (await gitea.list<GiteaRepository>('/user/repos', {}, MAX_REPOSITORIES).catch(unless(403))) ?? []
  const repositories = found.map(({ full_name, permissions }) => ({
    name: full_name,
    canPush: permissions.push,
    canAdmin: permissions.admin,
  }))
  const names = repositories.map(({ name }) => name)
  return { ...scopes, repositories, suggested: await suggest(git, names) }
}

/** By name alone, since SSH often goes by another host name. `origin` comes first. */
async function suggest(git: Git, names: string[]): Promise<string | null> {
  const remotes = await git.settings('^remote\\..*\\.url$')
  for (const address of [remotes.get('remote.origin.url'), ...remotes.values()]) {
    const pointed = address?.match(/([^/:]+\/[^/]+?)(\.git)?\/*$/)?.[1]?.toLowerCase()
    const name = names.find((each) => each.toLowerCase() === pointed)
    if (name) return name
  }
  return null
}
