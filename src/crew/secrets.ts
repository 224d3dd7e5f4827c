// Tokens and passwords of the services that a project uses. They are kept in a private file, and not in the store.
import { join } from 'node:path'
import { PrivateFile } from '../system/private-file.ts'
import type { Crew } from './crew.ts'

type Secrets = Record<string, string | undefined>

const fileOf = ({ settings }: Crew, projectId: string): PrivateFile<Secrets> =>
  new PrivateFile(join(settings.home, 'secrets'), projectId, 'enter the tokens again')

export const readSecrets = (crew: Crew, projectId: string): Secrets => fileOf(crew, projectId).read() ?? {}

/** An undefined value removes that secret. */
export function saveSecrets(crew: Crew, projectId: string, changes: Secrets): void {
  fileOf(crew, projectId).write({ ...readSecrets(crew, projectId), ...changes })
}

export const forgetSecrets = (crew: Crew, projectId: string): void => fileOf(crew, projectId).remove()
