import type { CodeKind } from '../../contracts/hosting/accounts.ts'
import type { Role } from '../../contracts/hosting/caller.ts'
import { type Schema, texts } from '../schema.ts'

/** `users`, `logins` and `sessions` have the shape that better-auth asks for. A `digest` stands for a secret. */
export interface AccountsTables {
  /** The operator has no row until the first account is made. */
  users: {
    id: string
    name: string
    email: string
    invited_by: string | null
    disabled_at: string | null
  } & Stamps
  logins: { id: string; user_id: string; account_id: string; provider_id: string; password: string } & Stamps
  /** `updated_at` is when it was last used. */
  sessions: { id: string; user_id: string; digest: string; address: string; agent: string; expires_at: string } & Stamps
  api_tokens: {
    id: string
    user_id: string
    digest: string
    name: string
    expires_at: string | null
    used_at: string | null
    created_at: string
  }
  /** What one-time links hold. `user_id` is whose account it opens or, of an invitation, who invites. */
  codes: {
    id: string
    digest: string
    kind: CodeKind
    user_id: string
    project_id: string | null
    role: Role | null
    note: string | null
    expires_at: string
    created_at: string
  }
  /** Tries at a password, counted until `ends_at`. */
  attempts: { id: string; count: number; ends_at: string }
}

interface Stamps {
  created_at: string
  updated_at: string
}

export const ACCOUNTS: Schema = {
  users: {
    columns: { ...texts('id name email image invited_by disabled_at created_at updated_at'), is_verified: 'integer' },
    indexes: ['unique email'],
  },
  logins: { columns: texts('id user_id account_id provider_id password created_at updated_at'), indexes: ['user_id'] },
  sessions: {
    columns: texts('id user_id digest address agent expires_at created_at updated_at'),
    indexes: ['unique digest', 'user_id'],
  },
  api_tokens: {
    columns: texts('id user_id digest name expires_at used_at created_at'),
    indexes: ['unique digest', 'user_id'],
  },
  codes: {
    columns: texts('id digest kind user_id project_id role note expires_at created_at'),
    indexes: ['unique digest', 'user_id', 'project_id', 'expires_at'],
  },
  attempts: { columns: { ...texts('id ends_at'), count: 'integer' }, indexes: ['ends_at'] },
}
