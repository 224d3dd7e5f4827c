import type { EngineName } from '../../contracts/engine.ts'
import { VibeError } from '../../contracts/errors.ts'
import { connectModel, HOW_TO_CONNECT } from '../../models/connect.ts'
import type { Settings } from '../../system/settings.ts'
import { builtInEngine } from './built-in.ts'
import type { Engine } from './engine.ts'

/** The engine named, or else the one that the connected model calls for. It refuses, starting nothing, if there is none. */
export async function connectEngine(settings: Settings, name?: EngineName | null): Promise<Engine> {
  const model = name === 'claude-code' ? undefined : connectModel(settings)
  if (!model) throw new VibeError('usage', `This needs an AI model, and none is connected. ${HOW_TO_CONNECT}`)
  return builtInEngine(model)
}
