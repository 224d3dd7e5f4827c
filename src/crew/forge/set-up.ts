import { setTimeout as pause } from 'node:timers/promises'
import type { ForgeCard, GiteaChoice, GiteaLink } from '../../contracts/crew/forge.ts'
import { refusal } from '../../contracts/errors.ts'
import { repositoriesOf } from '../../desk/board/repositories.ts'
import { isManaged } from '../../desk/git/home.ts'
import { requireBranch } from '../../desk/git/repository.ts'
import { findProject } from '../../desk/records.ts'
import { settingsFor } from '../../store/fence.ts'
import { now } from '../../store/store.ts'
import type { Crew } from '../crew.ts'
import { isExpected } from '../jobs.ts'
import { saveSecrets } from '../secrets.ts'
import { Gitea, toUser, unless } from './gitea/client.ts'
import type { Issue } from './gitea/issues.ts'
import { askToLook, clearWebhooks, forgetLink, inTurnOf, registerWebhook, startPolling } from './gitea/link.ts'
import { changeLink, clientOf, fetchCommit, pull, type Remote, remoteTip, tokenName } from './gitea/remote.ts'
import { examine, placeOf, requireScopes, requireUsable, settle } from './gitea/trial.ts'
import { standsInFor } from './managed/missing.ts'
import { refuseToChange } from './managed/provided.ts'
import { findLink, type Link, type Place } from './place.ts'

const DELIVERY_WAIT_MS = 8000
/** They come by their time, which several can share. */
const NEWEST_ISSUES = 50
const POLLED = 'Meanwhile changes are noticed within a minute.'

function toCard({ url, name, problem, hook_id, hook_url, delivered_at }: Link): GiteaLink {
  const webhook = hook_id === null ? 'missing' : delivered_at ? 'working' : 'silent'
  const advice = {
    working: '',
    missing: `Gitea refused the webhook. The token's user must be an administrator of ${name}. ${POLLED}`,
    silent: `No delivery has reached ${hook_url.split('/public/gitea/')[0]}. Set the project's public address to one that Gitea can reach; a private one must be in Gitea's [webhook] ALLOWED_HOST_LIST. ${POLLED}`,
  }[webhook]
  return { url, name, problem, webhook, advice }
}

export async function listForges(crew: Crew, projectId: string): Promise<ForgeCard[]> {
  await findProject(crew.store, projectId)
  return Promise.all(
    (await repositoriesOf(crew.store.db, projectId)).map(async ({ id, folder, baseBranch }) => {
      const link = await findLink(crew, id)
      return { repositoryId: id, folder, baseBranch, gitea: link ? toCard(link) : null }
    }),
  )
}

export async function lookNow(crew: Crew, projectId: string): Promise<void> {
  await findProject(crew.store, projectId)
  await crew.commit(projectId, async (tx) => {
    for (const link of await tx.selectFrom('gitea_links').selectAll().where('project_id', '=', projectId).execute())
      await askToLook(crew, tx, link)
    await crew.enqueue(tx, { kind: 'forge.watch', projectId, payload: {} })
  })
}

export async function connect(crew: Crew, id: string, choice: GiteaChoice): Promise<GiteaLink> {
  let link = await inTurnOf(crew, id, async () => establish(await placeOf(crew, id), choice)).catch(toUser)
  for (const end = Date.now() + DELIVERY_WAIT_MS; toCard(link).webhook === 'silent' && Date.now() < end;) {
    await pause(50, undefined, { signal: crew.desk.closing })
    link = (await findLink(crew, id)) ?? link
  }
  return toCard(link)
}

async function establish(place: Place, choice: GiteaChoice): Promise<Link> {
  const { crew, projectId, repository, link: before } = place
  if (before?.provided_at) throw refuseToChange()
  const { url, token } = await settle(place, choice)
  const gitea = new Gitea(url, token, crew.desk.closing, await settingsFor(crew, place.projectId))
  const name = await chooseRepository(gitea, place, choice.name)
  if (before && (before.url !== url || before.name !== name))
    throw refusal(`${repository.folder} is connected to ${before.url}/${before.name}. Disconnect it first.`)
  const link: Link = {
    ...(before ?? (await newLink(projectId, repository.id, gitea, name))),
    ...(choice.importsIssues && { old_issues: 0, issues_since: null }),
  }
  const remote: Remote = { ...place, link, gitea, api: `/repos/${name}` }
  await requireSameHistory(remote)

  await saveSecrets(crew, projectId, { [tokenName(link.id)]: token })
  await crew.commit(projectId, async (tx) => {
    await tx
      .insertInto('gitea_links')
      .values(link)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(link))
      .execute()
    // What Gitea has at this moment is not news.
    if (!before) await tx.deleteFrom('base_tips').where('id', '=', link.id).execute()
    await startPolling(crew, tx, link)
    await askToLook(crew, tx, link)
  })
  await changeLink(remote, { problem: (await pull(remote)).problem })
  await registerWebhook(remote)
  return link
}

export async function newLink(projectId: string, id: string, gitea: Gitea, name: string): Promise<Link> {
  const query = { type: 'issues', state: 'all' }
  const latest = (await gitea.list<Issue>(`/repos/${name}/issues`, query, NEWEST_ISSUES).catch(unless(404))) ?? []
  const unheard = { hook_url: '', hook_id: null, delivered_at: null, looked_at: '', problem: '' }
  const old_issues = Math.max(0, ...latest.map(({ number }) => number))
  const issues_since = latest[0] ? new Date(latest[0].updated_at).toISOString() : null
  const row = { id, project_id: projectId, provided_at: null, created_at: now() }
  return { ...row, ...unheard, url: gitea.url, name, old_issues, issues_since }
}

async function chooseRepository(gitea: Gitea, { repo, link }: Place, given?: string): Promise<string> {
  const name = given ?? link?.name
  if (name) return (await requireUsable(gitea, name)).full_name
  const trial = await examine(gitea, repo.git)
  requireScopes(trial)
  if (trial.suggested) return (await requireUsable(gitea, trial.suggested)).full_name
  throw refusal(`No remote of ${repo.git.folder} points at ${gitea.url}. Name the repository, as owner/name.`)
}

async function requireSameHistory(remote: Remote): Promise<void> {
  const { repo, repository, link } = remote
  const tip = await remoteTip(remote, repository.baseBranch)
  await fetchCommit(remote, tip)
  if (!(await repo.git.ask(['merge-base', tip, await requireBranch(repo.git, repository.baseBranch)])))
    throw refusal(`${link.name} and ${repository.folder} share no history. Is it the right repository?`)
}

/** It works with the server down, and with the local repository gone. */
export function disconnect(crew: Crew, id: string): Promise<{ message: string }> {
  return inTurnOf(crew, id, async () => {
    const link = await findLink(crew, id)
    const place = await placeOf(crew, id).catch((error) => (link ? undefined : Promise.reject(error)))
    if (!link) return { message: 'It was not connected to Gitea.' }
    if (link.provided_at) throw refuseToChange()
    // Its copy on the project's own node is about to be all that VibeBox has.
    if (place && isManaged(place.repository) && (await standsInFor(crew, link.project_id)))
      throw refusal("The project's own node is away. Disconnect when it is back.")
    let message = `Disconnected from ${link.name}.`
    try {
      if (link.hook_id !== null) await clearWebhooks(await clientOf(crew, link, crew.desk.closing), link)
    } catch (error) {
      if (!isExpected(error)) throw error
      message += ` Remove its webhook in Gitea yourself. ${error.message}`
    }
    await forgetLink(crew, link)
    const format = '--format=delete %(refname)'
    const input = await place?.repo.git.bytes(['for-each-ref', format, `refs/vibebox/gitea/${id}`])
    await place?.repo.git.bytes(['update-ref', '--stdin'], { input })
    return { message }
  })
}
