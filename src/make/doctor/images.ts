import { explain } from '../../contracts/errors.ts'
import { chosenProvider, connectModel } from '../../models/connect.ts'
import type { Settings } from '../../system/settings.ts'
import type { Check } from '../machine.ts'

const name = 'images'
const drawn = (why: string): Check => ({ name, status: 'fallback', detail: `Pictures are drawn as SVG. ${why}` })

/** Contacts nobody, so it cannot tell whether the key is good. */
export async function checkImages(settings: Settings): Promise<Check> {
  try {
    if ((await chosenProvider(settings)) === 'claude-code') return drawn('Claude Code offers no image generator.')
    const model = await connectModel(settings)
    if (!model) return drawn('No model is connected.')
    if (!model.paint) return drawn(`The connection to ${model.name} offers no image generator.`)
    const detail = `The connection to ${model.name} offers an image generator. This check did not try it.`
    return { name, status: 'ok', detail }
  } catch (error) {
    return drawn(explain(error).message)
  }
}
