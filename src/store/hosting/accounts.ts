import { type Schema, texts } from '../schema.ts'

export interface AccountsTables {
  /** The operator has no row until the first account is made. */
  users: { id: string; name: string; email: string }
}

export const ACCOUNTS: Schema = { users: { columns: texts('id name email'), indexes: ['unique email'] } }
