// The first run, and the model.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from '../../contracts/api-make.ts'
import { DEFAULT_CAPS } from '../../agent/caps.ts'
import type { Setup } from '../../contracts/api-setup.ts'
import type { Connection, ConnectionTest } from '../../contracts/connection.ts'
import { errorMessage } from '../../contracts/errors.ts'
import { PROVIDERS } from '../../models/catalogue.ts'
import { forgetConnection, readConnection, saveConnection } from '../../models/saved.ts'
import { writeAtomic } from '../../system/files.ts'
import { inPlainTerms, withoutTerminalTalk } from './plain.ts'
import type { Workshop } from './workshop.ts'

const markOf = ({ settings }: Workshop): string => join(settings.home, 'welcomed')

const titleOf = (model: string): string =>
  PROVIDERS.flatMap(({ models }) => models).find(({ id }) => id === model)?.title ?? model

async function saved({ settings }: Workshop): Promise<Pick<Setup, 'connection' | 'problem'>> {
  try {
    return { connection: (await readConnection(settings)) ?? null, problem: null }
  } catch (error) {
    return { connection: null, problem: inPlainTerms(errorMessage(error)) }
  }
}

export async function readSetup(shop: Workshop): Promise<Setup> {
  const { connection, problem } = await saved(shop)
  const fixed = shop.settings.model
  // What does not name a provider is not shown, in case it is a key in the wrong variable.
  const model = fixed ? (/^[a-z-]+\/(.+)/.exec(fixed)?.[1] ?? 'a model') : connection?.model
  return {
    isWelcomed: existsSync(markOf(shop)),
    model: model ? titleOf(model) : null,
    isModelFixed: fixed !== undefined,
    connection,
    problem,
    providers: PROVIDERS.map((each) => ({ ...each, steps: each.steps.map(withoutTerminalTalk).filter(Boolean) })),
    maxCostUsd: DEFAULT_CAPS.maxCostUsd,
    uploads: { count: MAX_ATTACHMENTS, bytes: MAX_ATTACHMENT_BYTES },
  }
}

export const endWelcome = (shop: Workshop): void => writeAtomic(markOf(shop), '')

/** A connection that fails its test does not replace one that works. */
export async function connect({ settings, closing }: Workshop, candidate: Connection): Promise<ConnectionTest> {
  const { tryConnection } = await import('../../agent/engines/connect.ts')
  const test = await tryConnection(settings, candidate, closing)
  if (test.ok) await saveConnection(settings, candidate)
  return { ...test, message: inPlainTerms(test.message) }
}

export const disconnect = ({ settings }: Workshop): Promise<void> => forgetConnection(settings)
