import type { Settings } from '../../system/settings.ts'
import type { Check } from '../machine.ts'
import { checkImages } from './images.ts'
import { recentFailures } from './record.ts'
import { planOf, survey } from './survey.ts'

export interface Examination {
  ready: boolean
  checks: Check[]
  plan: string[]
}

/** Runs every check afresh. It writes and downloads nothing. */
export async function examineMachine(settings: Settings, workspace: string): Promise<Examination> {
  const found = await survey(settings, workspace, recentFailures(settings.home), (_, trial) => trial())
  return {
    ready: found.machine !== undefined,
    checks: [...found.checks, await checkImages(settings)],
    plan: planOf(found, settings),
  }
}
