// Where secrets are: in private files on a plain box, and in encrypted rows when hosted or on PostgreSQL.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Secrets } from '../../contracts/secrets.ts'
import type { Settings } from '../../system/settings.ts'
import type { Db } from '../database.ts'
import { SecretFiles } from './files.ts'

export type SecretsPlace = Pick<Settings, 'home' | 'env' | 'secret' | 'databaseUrl' | 'secrets'>

/** It is there while the home's own database holds them, which a command must know without the daemon's variables. */
export const markOf = (home: string): string => join(home, 'secrets.sealed')

export function secretsOf(place: SecretsPlace): Secrets {
  if (place.secrets) return place.secrets
  if (!place.databaseUrl && !existsSync(markOf(place.home))) return new SecretFiles(place.home)
  async function visit<Result>(act: (secrets: Secrets) => Promise<Result>): Promise<Result> {
    await using store = await (await import('../store.ts')).openStore(place)
    return await act(await (await import('./rows.ts')).SecretRows.open(store.db, place))
  }
  return {
    read: (name) => visit((secrets) => secrets.read(name)),
    change: (name, edit) => visit((secrets) => secrets.change(name, edit)),
    write: (name, value) => visit((secrets) => secrets.write(name, value)),
  }
}

/** One of VibeBox's own keys, made by its first use. Every node gets the same. */
export async function ownKey<Key>(place: SecretsPlace, word: string, make: () => Key): Promise<Key> {
  const [secrets, name] = [secretsOf(place), `keys/${word}` as const]
  return (await secrets.read<Key>(name)) ?? secrets.change<Key, Key>(name, (old) => old ?? make())
}

/** For the daemon's start: moves them to where its settings want them. */
export async function settleSecrets(settings: Settings, db: Db): Promise<Secrets> {
  const { isHosted, databaseUrl, home } = settings
  if (!isHosted && !databaseUrl && !existsSync(markOf(home))) return new SecretFiles(home)
  return (await import('./move.ts')).moveSecrets(settings, db)
}
