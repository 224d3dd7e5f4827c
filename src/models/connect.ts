import type { ProviderId } from '../contracts/connection.ts'
import type { SecretsPlace } from '../store/secrets/secrets.ts'
import type { Settings } from '../system/settings.ts'
import { type Access, accessFromEnv, parseModelName } from './access.ts'
import { ConnectedModel } from './connected-model.ts'
import type { Model } from './model.ts'
import { savedAccess } from './saved.ts'

export { PROVIDERS } from './catalogue.ts'
export { forgetConnection, readConnection, saveConnection } from './saved.ts'
export { testConnection } from './trial.ts'

export const HOW_TO_CONNECT =
  'To connect one, run vibebox connect, or set VIBEBOX_MODEL=anthropic/claude-sonnet-5-6 and ANTHROPIC_API_KEY.'

type Choice = Pick<Settings, 'model'> & SecretsPlace

/** It needs no key. */
export const chosenProvider = async (settings: Choice): Promise<ProviderId | undefined> =>
  (settings.model === undefined ? await savedAccess(settings) : parseModelName(settings.model, 'VIBEBOX_MODEL'))
    ?.provider

/** No key is read before the user has chosen a provider. */
export const chosenAccess = async (settings: Choice): Promise<Access | undefined> =>
  settings.model === undefined ? savedAccess(settings) : accessFromEnv(settings.model, settings.env)

/** The model that the user chose, if VibeBox calls it by itself, as it does not Claude Code's. Nothing is sent yet. */
export async function connectModel(settings: Choice): Promise<Model | undefined> {
  const access = await chosenAccess(settings)
  return access && access.provider !== 'claude-code' ? new ConnectedModel(access, settings.env) : undefined
}
