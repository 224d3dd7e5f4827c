// Tasks in real worktrees, for testing specs, briefs and the judge without a daemon.
import { afterAll } from 'bun:test'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { addProject } from '../../src/desk/board/projects.ts'
import { addTask } from '../../src/desk/board/tasks.ts'
import { Desk } from '../../src/desk/desk.ts'
import { readyRun } from '../../src/desk/flow/runs.ts'
import { findTask } from '../../src/desk/records.ts'
import { openSite } from '../../src/desk/site.ts'
import { Run } from '../../src/store/run.ts'
import { openStore } from '../../src/store/store.ts'
import { Redactor } from '../../src/system/redactor.ts'
import { readSettings } from '../../src/system/settings.ts'
import { newUser } from '../support/cli.ts'
import { repository } from '../support/repository.ts'
import { MADE_UP_KEY } from '../support/scripted-model.ts'

/** Null removes a file. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    rmSync(join(root, path), { force: true })
    mkdirSync(dirname(join(root, path)), { recursive: true })
    if (content !== null) writeFileSync(join(root, path), content)
  }
}

/** Gives a function that starts a task in a repository of these files. */
export async function sitesOf(files) {
  const settings = readSettings(newUser())
  const desk = new Desk(settings, await openStore(settings))
  afterAll(() => desk.store[Symbol.asyncDispose]())
  const { id } = await addProject(desk, { folder: repository(files) })
  return async ({ task = {}, project = {}, settings: own = {}, spec = '', engine = 'built-in' } = {}) => {
    const added = await addTask(desk, id, { title: 'Mend the sum', images: [], ...task })
    const site = await openSite(desk, await findTask(desk.store, added.id))
    const record = await readyRun(desk.store, site.task, site.project, 'implement', engine)
    return {
      ...site,
      project: { ...site.project, ...project },
      repository: { ...site.repository, ...own },
      workspace: { ...site.workspace, commandFolder: own.packageFolder },
      spec: spec ? { text: spec } : undefined,
      run: await Run.resume(desk.store, record.id),
      signal: new AbortController().signal,
      redactor: new Redactor([MADE_UP_KEY]),
    }
  }
}
