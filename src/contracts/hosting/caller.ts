import { z } from 'zod'

/** Whoever runs this VibeBox: the daemon's own token, and the first account. */
export const OPERATOR = 'operator'
/** Until the first account is made. */
export const OPERATOR_NAME = 'Operator'

/** From the least to the most. A viewer reads; a member also works and approves; an owner also sets the project up. */
export const Role = z.enum(['viewer', 'member', 'owner'])
export type Role = z.infer<typeof Role>

export const reaches = (role: Role, need: Role): boolean => Role.options.indexOf(role) >= Role.options.indexOf(need)

export interface Caller {
  userId: string
  /** The daemon's own token, a signed-in browser, or a user's API token. */
  via: 'machine' | 'session' | 'token'
  /** The id of that session or API token. */
  credentialId?: string
}
