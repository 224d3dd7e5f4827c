import { join } from 'node:path'
import { VibeError } from '../contracts/errors.ts'
import { type MakeResult, NOTHING_MADE } from '../contracts/make.ts'
import { Run } from '../store/run.ts'
import { backUpData } from './app/data.ts'
import { AppFolder } from './app/folder.ts'
import { copyHistory } from './app/history.ts'
import { addToMenu, registerApp } from './app/register.ts'
import { currentVersion } from './app/versions.ts'
import { damagedFiles } from './package/assemble.ts'
import { publish } from './package/publish.ts'
import { placesOf } from './result.ts'
import { answering, type Session, withStore } from './session.ts'

/** Makes an earlier version the app again: by default the one that the present one was made from. */
export function undo(session: Session, path: string, wanted?: number): Promise<MakeResult> {
  return answering(async () => {
    const app = AppFolder.open(path)
    using _lock = await app.lock()
    const project = app.readProject()
    const number = wanted ?? currentVersion(project)?.parent
    if (!number) throw new VibeError('usage', 'There is no earlier version to go back to.')
    if (number === project.version) throw new VibeError('usage', `The app is already at version ${number}.`)
    const version = project.versions.find((candidate) => candidate.number === number)
    if (!version) throw new VibeError('usage', `This app has no version ${number}.`)
    const kept = app.version(number)
    if (damagedFiles(join(kept, 'release')).length > 0)
      throw new VibeError('failed', `The kept copy of version ${number} is damaged, so the app stays as it is.`)
    const { plan, approved } = app.readProject(kept)

    backUpData(session.settings, project)
    await publish(app, kept, { ...project, plan, approved, version: number, runId: version.runId })
    addToMenu(session.settings, app)
    const result: MakeResult = {
      ...NOTHING_MADE,
      ...placesOf(app),
      status: 'restored',
      message: `${plan!.name} is back at version ${number}. Your data is as you left it.`,
      blueprint: plan!.blueprint,
      version: number,
    }
    await withStore(session, async (store) => {
      await registerApp(store.db, app, project.id, plan!.name, store.node)
      const run = await Run.start(store, 'undo', { from: project.version, to: number }, project.id)
      await run.release('done', [{ type: 'make.ended', result }])
      await copyHistory(run, app)
    })
    return result
  })
}
