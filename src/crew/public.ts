import { timingSafeEqual } from 'node:crypto'
import type { Crew } from './crew.ts'
import { GENERAL } from './settings.ts'

/** A call to `/public/DOOR/PROJECT/REST`. Nothing about it has been checked but its size and rate. */
export interface PublicRequest {
  projectId: string
  rest: string
  method: 'GET' | 'POST'
  headers: Headers
  body: Buffer
  /** Its network address. */
  caller: string
}

export const answer = (status: number, message: string, headers = {}): Response =>
  Response.json({ message }, { status, headers })

const digest = (text: string): Buffer => Bun.CryptoHasher.hash('sha256', text)

/** It takes as long whatever was given. Nothing matches a secret that is not set. */
export const matches = (given: string, secret: string | undefined): boolean =>
  !!secret && timingSafeEqual(digest(given), digest(secret))

export async function publicAddress(
  crew: Crew,
  door: 'gitea' | 'coolify' | 'support',
  projectId: string,
): Promise<string> {
  const { publicUrl } = await GENERAL.read(crew, projectId)
  return `${(publicUrl || crew.url).replace(/\/+$/, '')}/public/${door}/${projectId}`
}
