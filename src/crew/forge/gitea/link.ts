// What keeps a connection going: its webhook and its schedule.
import type { Db } from '../../../store/database.ts'
import { now } from '../../../store/store.ts'
import type { Crew } from '../../crew.ts'
import { publicAddress } from '../../public.ts'
import { withdrawReviews } from '../../reviews.ts'
import { dropSchedule, setSchedule } from '../../schedules.ts'
import { readSecret, saveSecrets } from '../../secrets.ts'
import type { Link } from '../place.ts'
import { type Gitea, inPath, unless } from './client.ts'
import { changeLink, type Remote, tokenName, webhookName } from './remote.ts'

const POLL_EVERY_MS = 60_000

interface Hook {
  id: number
  active: boolean
  config: { url: string }
}

const keyOf = (repositoryId: string): string => `gitea ${repositoryId}`

/** Looking, connecting and disconnecting take turns. */
export const inTurnOf = <T>({ desk }: Crew, repositoryId: string, act: () => Promise<T>): Promise<T> =>
  desk.inTurn(keyOf(repositoryId), act)

export function askToLook(crew: Crew, tx: Db, { id, project_id: projectId }: Link, key?: string): Promise<boolean> {
  const payload = { repositoryId: id, askedAt: now() }
  return crew.enqueue(tx, { kind: 'forge.look', projectId, payload, key, lane: keyOf(id) })
}

export function startPolling(crew: Crew, tx: Db, { id, project_id }: Link): Promise<void> {
  const payload = { repositoryId: id }
  return setSchedule(crew, tx, project_id, { key: keyOf(id), kind: 'forge.look', payload, when: POLL_EVERY_MS })
}

export async function forgetLink(crew: Crew, { id, project_id }: Link): Promise<void> {
  await crew.commit(project_id, async (tx) => {
    await dropSchedule(crew, tx, project_id, keyOf(id))
    await tx.deleteFrom('gitea_links').where('id', '=', id).execute()
    await tx.deleteFrom('base_tips').where('id', '=', id).execute()
    await withdrawReviews(tx, project_id, `pull ${id} `)
  })
  await saveSecrets(crew, project_id, { [tokenName(id)]: undefined, [webhookName(id)]: undefined })
}

export const webhookAddress = async (crew: Crew, { id, project_id }: Link): Promise<string> =>
  `${await publicAddress(crew, 'gitea', project_id)}/${id}`

/** Removes this link's webhooks, at whatever address, but for one that is as wanted. Gives that one. */
export async function clearWebhooks(gitea: Gitea, link: Link, wanted?: string): Promise<Hook | undefined> {
  const path = `/repos/${link.name}/hooks`
  const ours = (await gitea.list<Hook>(path)).filter(({ config }) =>
    config.url.endsWith(`/public/gitea/${link.project_id}/${link.id}`),
  )
  const kept = ours.find(({ id, active, config }) => id === link.hook_id && active && config.url === wanted)
  for (const hook of ours) if (hook !== kept) await gitea.call(`DELETE ${path}/${hook.id}`)
  return kept
}

/** Leaves exactly one, and has Gitea send it a test. Where Gitea refuses there is none, and polling does it all. */
export async function registerWebhook(remote: Remote): Promise<void> {
  const { crew, projectId, gitea, api, link, repository } = remote
  const url = await webhookAddress(crew, link)
  const saved = await readSecret(crew, projectId, webhookName(link.id))
  const secret = saved ?? crypto.getRandomValues(Buffer.alloc(32)).toString('hex')
  if (!saved) await saveSecrets(crew, projectId, { [webhookName(link.id)]: secret })
  const wanted = {
    type: 'gitea',
    active: true,
    events: ['push', 'issues', 'pull_request'],
    config: { url, content_type: 'json', secret },
  }
  const hook = await clearWebhooks(gitea, link, saved && url)
    .then((kept) => kept ?? gitea.call<Hook>(`POST ${api}/hooks`, wanted))
    .catch(unless(403, 422))
  await changeLink(remote, { hook_url: url, hook_id: hook?.id ?? null, delivered_at: null })
  if (hook) await gitea.call(`POST ${api}/hooks/${hook.id}/tests?ref=${inPath(repository.baseBranch)}`)
}
