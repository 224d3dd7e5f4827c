import { type Schema, texts } from '../schema.ts'

export interface SecretsTables {
  /** `sealed` is encrypted, and opens only under its own name. Use `secretsOf`, never the table. */
  secrets: { name: string; sealed: string }
}

export const SECRETS: Schema = { secrets: { columns: texts('name sealed') } }
