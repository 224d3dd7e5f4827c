// Whether data survives a change and its undoing: each version in turn opens what the other one stored.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Requirement } from '../../contracts/workflow.ts'
import { STEP_MS } from './actions.ts'
import { type Failure, typedIn } from './protocol.ts'
import type { RunningApp } from './running-app.ts'
import { brief, runSteps, runWorkflow } from './workflow.ts'

export interface Side {
  name: string
  launcher: string
}

/** The typed texts that the app has kept, and those that it shows. */
async function traces(app: RunningApp, typed: string[]): Promise<{ stored: string[]; shown: string[] }> {
  const { dataFolder } = app.rehearsal.script
  const files = readdirSync(dataFolder).filter((name) => name.endsWith('.json'))
  const data = files.map((name) => readFileSync(join(dataFolder, name), 'utf8')).join('\n')
  const screen = await app.page.locator('body').ariaSnapshot()
  return {
    stored: typed.filter((text) => data.includes(JSON.stringify(text).slice(1, -1))),
    shown: typed.filter((text) => screen.includes(text)),
  }
}

/**
 * Enters data in `home`, opens it in `away`, where `visit` must hold, and then in `home` again. With no `visit` nobody
 * has said that the first screen differs, so where `looksAlike` it must still show some of the data.
 */
export async function roundTrip(
  app: RunningApp,
  [home, away]: [Side, Side],
  seeding: Requirement,
  { visit, looksAlike }: { visit?: Requirement; looksAlike: boolean },
): Promise<Failure | undefined> {
  const typed = typedIn(seeding)
  let [where, isSeeded] = [home, false]
  app.switchTo(home.launcher)
  try {
    const unseeded = await runWorkflow(app, seeding, STEP_MS)
    if (unseeded) throw new Error(unseeded.message)
    isSeeded = true
    await app.restart()
    const before = await traces(app, typed)
    for (where of [away, home]) {
      await app.restart(where.launcher)
      const after = await traces(app, typed)
      // A visit may rightly have edited the data.
      const isUntouched = where === away || !visit
      const lost = before.stored.find((text) => isUntouched && !after.stored.includes(text))
      if (lost) throw new Error(`“${lost}” is gone from the stored data.`)
      const mustShow = isUntouched && (where === home || looksAlike)
      if (mustShow && before.shown.length > 0 && after.shown.length === 0)
        throw new Error(`None of it is shown, such as “${before.shown[0]}”.`)
      const failure = await runSteps(app, where === away ? (visit?.steps ?? []) : [], STEP_MS)
      if (failure) return failure.step === undefined ? { message: `In ${where.name}: ${failure.message}` } : failure
    }
    return undefined
  } catch (error) {
    return { message: `Data from ${home.name} was opened in ${where.name}. ${brief(error)}`, isUnseeded: !isSeeded }
  }
}
