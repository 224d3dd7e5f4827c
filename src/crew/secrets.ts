// Tokens and passwords of the services that a project uses.
import { secretsOf } from '../store/secrets/secrets.ts'
import type { Crew } from './crew.ts'

type Secrets = Record<string, string | undefined>

export const readSecrets = async ({ settings }: Crew, projectId: string): Promise<Secrets> =>
  (await secretsOf(settings).read<Secrets>(`secrets/${projectId}`)) ?? {}

export const readSecret = async (crew: Crew, projectId: string, name: string): Promise<string | undefined> =>
  (await readSecrets(crew, projectId))[name]

/** An undefined value removes that secret. */
export async function saveSecrets({ settings }: Crew, projectId: string, changes: Secrets): Promise<void> {
  await secretsOf(settings).change<Secrets>(`secrets/${projectId}`, (old) => ({ ...old, ...changes }))
}

export const forgetSecrets = ({ settings }: Crew, projectId: string): Promise<void> =>
  secretsOf(settings).write(`secrets/${projectId}`, undefined)
