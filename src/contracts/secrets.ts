import { VibeError } from './errors.ts'

export class DamagedSecret extends VibeError {
  constructor(message: string) {
    super('failed', message)
  }
}

/** `secrets/` and `mcp-servers/` are followed by a project's id, and `keys/` by a word for one of VibeBox's own keys. */
export type SecretName = 'connection' | `${'secrets' | 'mcp-servers' | 'keys'}/${string}`

/** JSON values by name. Like any other query, a call must not be made while a transaction is held. */
export interface Secrets {
  read<Value>(name: SecretName): Promise<Value | undefined>
  /** No other change comes between the reading and the writing. Undefined removes it. Gives the new value. */
  change<Value, Next extends Value | undefined = Value | undefined>(
    name: SecretName,
    edit: (old: Value | undefined) => Next,
  ): Promise<Next>
  /** Reads nothing, and so mends one that is damaged. Undefined removes it. */
  write(name: SecretName, value: unknown): Promise<void>
}
