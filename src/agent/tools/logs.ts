import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { Artifacts } from '../../store/artifacts.ts'
import { COMMAND_OUTPUT, dropDraft, startDrafting } from '../../store/drafts.ts'
import { newId } from '../../store/store.ts'
import type { ToolContext } from '../tool.ts'
import type { Place } from './workspace.ts'

/** For all of a run's logs but the latest, which has a limit of its own. */
export const KEPT_LOG_BYTES = 64 * 2 ** 20
const LIVE_CHARS = 4000
const LOG_FILE = /^[\da-f-]{36}\.log$/
const DROPPED = '[This log was removed, to make room for later ones.]\n'

// Logs lie outside the working folder, so the model knows each by a name that `read` accepts in place of a path.
const placeOf = (artifacts: Artifacts, id: string): Place => ({
  path: artifacts.pathFor('command-runs', `${id}.log`),
  name: `log:${id}`,
})

export const newLog = (artifacts: Artifacts): Place => placeOf(artifacts, newId())

export async function findLog(artifacts: Artifacts, name: string): Promise<Place | undefined> {
  const [, id] = /^log:([\da-f-]{36})$/.exec(name) ?? []
  const place = id === undefined ? undefined : placeOf(artifacts, id)
  if (place) await artifacts.bring(place.path)
  return place && existsSync(place.path) ? place : undefined
}

/** Empties the logs before this one that no longer fit, favouring the newer. */
export function makeRoomAfter(latest: Place): void {
  const folder = dirname(latest.path)
  const names = readdirSync(folder).filter((name) => LOG_FILE.test(name))
  let room = KEPT_LOG_BYTES
  for (const path of names
    .toSorted()
    .toReversed()
    .map((name) => join(folder, name))) {
    if (path >= latest.path) continue
    const { size } = statSync(path)
    if (size <= room) room -= size
    else if (size > DROPPED.length) writeFileSync(path, DROPPED)
  }
}

/** While `command` writes the file, the run's live log shows its end. */
export async function showingLive<T>(
  logFile: string,
  { run, redactor }: Pick<ToolContext, 'run' | 'redactor'>,
  command: () => Promise<T>,
): Promise<T> {
  const drafting = startDrafting(run, COMMAND_OUTPUT, async () => {
    const file = Bun.file(logFile)
    const end = await file.slice(Math.max(0, file.size - 2 * LIVE_CHARS), file.size).text()
    // Colour codes within a secret hide it from the masking of the file.
    return redactor.unfinished(stripVTControlCharacters(end)).slice(-LIVE_CHARS).toWellFormed()
  })
  try {
    return await command()
  } finally {
    if (await drafting.stop()) await run.write([], (tx) => dropDraft(tx, run, COMMAND_OUTPUT))
  }
}
