// Tokens and passwords of the services that a project uses. They are kept in a private file, and not in the store.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { VibeError } from '../contracts/errors.ts'
import { remove, toJson, writeAtomic } from '../system/files.ts'
import type { Crew } from './crew.ts'

const fileOf = ({ settings }: Crew, projectId: string): string =>
  join(settings.home, 'secrets', `${encodeURIComponent(projectId)}.json`)

export function readSecrets(crew: Crew, projectId: string): Record<string, string | undefined> {
  const file = fileOf(crew, projectId)
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
  } catch {
    // The parser's own message could quote a secret.
    throw new VibeError('failed', `${file} is damaged. Mend it, or remove it and enter the tokens again.`)
  }
}

/** An undefined value removes that secret. */
export function saveSecrets(crew: Crew, projectId: string, changes: Record<string, string | undefined>): void {
  writeAtomic(fileOf(crew, projectId), toJson({ ...readSecrets(crew, projectId), ...changes }), 0o600)
}

export const forgetSecrets = (crew: Crew, projectId: string): void => remove(fileOf(crew, projectId))
