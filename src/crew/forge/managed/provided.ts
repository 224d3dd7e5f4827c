// The installation's own Gitea, where empty projects are made. Its token is never among a project's secrets.
import { refusal } from '../../../contracts/errors.ts'
import type { Fence } from '../../../system/network/fence.ts'
import type { Settings } from '../../../system/settings.ts'
import type { Crew } from '../../crew.ts'
import { Gitea, unless } from '../gitea/client.ts'
import type { Link } from '../place.ts'

/** The operator named its address, so it needs no other leave. */
export const OPERATORS_OWN: Fence = { env: {} }

export function providedGitea({ env }: Settings): { url: string; token: string } | undefined {
  const { VIBEBOX_GITEA_URL: url, VIBEBOX_GITEA_TOKEN: token } = env
  if (!url && !token) return undefined
  if (!url || !token || !/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url))
    throw refusal("VIBEBOX_GITEA_URL must be Gitea's address, with no password, and VIBEBOX_GITEA_TOKEN its token.")
  return { url: new URL(url).href.replace(/\/+$/, ''), token }
}

/** Whatever a member or an agent puts into a path, this reaches their one repository and nothing else. */
class Confined extends Gitea {
  repository = ''

  override addressOf(path: string): string {
    const address = super.addressOf(path)
    const own = new URL(super.addressOf(`/repos/${this.repository}/`)).pathname
    if (!`${new URL(address).pathname}/`.startsWith(own)) throw refusal(`That is not part of ${this.repository}.`)
    return address
  }
}

export function providedClient({ settings }: Crew, { url, name }: Link, signal: AbortSignal): Gitea {
  const provided = providedGitea(settings)
  if (provided?.url !== url) throw refusal(`This code is kept on ${url}, which VIBEBOX_GITEA_URL no longer names.`)
  return Object.assign(new Confined(url, provided.token, signal, OPERATORS_OWN), { repository: name })
}

export async function deleteProvided({ settings, desk }: Crew, name: string): Promise<void> {
  const provided = providedGitea(settings)
  if (provided)
    await new Gitea(provided.url, provided.token, desk.closing, OPERATORS_OWN)
      .call(`DELETE /repos/${name}`)
      .catch(unless(404))
}

export const refuseToChange = (): Error =>
  refusal(
    "This code is kept on this VibeBox's own Gitea. To move it, download it, push it to your own Gitea and add that.",
  )
