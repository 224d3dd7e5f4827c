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

export async function publicAddress(
  crew: Crew,
  door: 'gitea' | 'coolify' | 'support',
  projectId: string,
): Promise<string> {
  const { publicUrl } = await GENERAL.read(crew, projectId)
  return `${(publicUrl || crew.url).replace(/\/+$/, '')}/public/${door}/${projectId}`
}
