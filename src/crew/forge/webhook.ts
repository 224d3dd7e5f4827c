import { createHmac, timingSafeEqual } from 'node:crypto'
import { now } from '../../store/store.ts'
import type { Crew } from '../crew.ts'
import { answer, type PublicRequest } from '../public.ts'
import { readSecret } from '../secrets.ts'
import { askToLook } from './gitea/link.ts'
import { webhookName } from './gitea/remote.ts'
import { findLink } from './place.ts'

const MAX_DELIVERY_CHARS = 100

export function isSigned(body: Buffer, signature: string | null, secret: string): boolean {
  if (!signature || !/^[0-9a-f]{64}$/i.test(signature)) return false
  return timingSafeEqual(Buffer.from(signature, 'hex'), createHmac('sha256', secret).update(body).digest())
}

/** Nothing is taken from the body: a delivery only says that it is time to look. */
export async function receiveWebhook(crew: Crew, request: PublicRequest): Promise<Response> {
  const { projectId, rest, method, headers, body } = request
  if (method !== 'POST') return answer(405, "This address takes Gitea's webhooks, by POST.")
  const link = /^[\w-]+$/.test(rest) ? await findLink(crew, rest) : undefined
  const secret = link?.project_id === projectId && (await readSecret(crew, projectId, webhookName(link.id)))
  if (!link || !secret || !isSigned(body, headers.get('x-gitea-signature'), secret))
    return answer(401, 'X-Gitea-Signature is missing or wrong. Connect the repository again, to renew its webhook.')
  await crew.commit(projectId, async (tx) => {
    await askToLook(crew, tx, link, headers.get('x-gitea-delivery')?.slice(0, MAX_DELIVERY_CHARS))
    await tx.updateTable('gitea_links').set({ delivered_at: now() }).where('id', '=', link.id).execute()
  })
  return answer(202, 'Accepted.')
}
