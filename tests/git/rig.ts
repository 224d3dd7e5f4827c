import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { runInWorkspace } from '../../src/agent/tools/command.ts'
import { NewTask } from '../../src/contracts/api-desk.ts'
import { addProject } from '../../src/desk/board/projects.ts'
import { addTask } from '../../src/desk/board/tasks.ts'
import { Desk } from '../../src/desk/desk.ts'
import { begin } from '../../src/desk/flow/steering.ts'
import { ensureWorktree } from '../../src/desk/git/create.ts'
import { snapshot } from '../../src/desk/git/snapshot.ts'
import { changePreferences } from '../../src/desk/preferences.ts'
import { findRepository, findTask, lastRun, saveTask } from '../../src/desk/records.ts'
import { openSite } from '../../src/desk/site.ts'
import { waitingFollowUps } from '../../src/store/follow-ups.ts'
import { openStore } from '../../src/store/store.ts'
import { readSettings } from '../../src/system/settings.ts'
import { newUser } from '../support/cli.ts'
import { git, repository, SUMS } from '../support/repository.ts'
import { scriptedModel } from '../support/scripted-model.ts'

export const read = (...parts) => readFileSync(join(...parts), 'utf8')

/** Null removes a file. */
export function write(folder, files, mode?) {
  for (const [path, content] of Object.entries(files)) {
    if (content === null) rmSync(join(folder, path), { recursive: true })
    else {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), content, { mode })
    }
  }
}

export function commit(folder, files, message = 'More') {
  write(folder, files)
  git(folder, 'add', '-A')
  git(folder, 'commit', '-m', message)
  return git(folder, 'rev-parse', 'HEAD')
}

export const refusalOf = (promise) =>
  promise.then(
    (result) => `It was not refused: ${JSON.stringify(result)}`,
    (error) => error.message,
  )

/** A Desk that starts no run, so that the test plays the agent and the judge. */
export async function rig(folder = repository(SUMS), env = {}) {
  const model = scriptedModel([])
  const settings = readSettings(newUser({ GIT_CONFIG_NOSYSTEM: '1', ...model.env, ...env }))
  const desk = new Desk(settings, await openStore(settings))
  const { store } = desk
  await changePreferences(store, { runsAtOnce: 0 })
  const project = (await addProject(desk, { folder })).id

  async function add(title, more = {}) {
    const { id } = await addTask(desk, project, NewTask.parse({ title, mode: 'vibe', ...more }))
    const task = {
      id,
      path: '',
      branch: '',
      row: () => findTask(store, id),
      async ensure(changes = {}) {
        const row = await task.row()
        const found = await findRepository(store, row.repository_id)
        const worktree = await ensureWorktree(desk, row, { ...found, ...changes })
        Object.assign(task, { path: worktree.path, branch: worktree.branch })
        return worktree
      },
      snapshot: async () => snapshot(desk, await task.row()),
      /** Runs a line as the agent would. */
      async run(line, changes = {}) {
        const { workspace } = await openSite(desk, await task.row())
        return (await runInWorkspace({ ...workspace, ...changes }, `exec 2>&1; ${line}`, { timeoutMs: 60_000 })).output
      },
      /** Puts the task in review with these changes. */
      async pass(files = {}, more = {}) {
        await begin(desk, await task.row(), 'implement')
        await task.ensure()
        write(task.path, files)
        const lists = { missing: [], remarks: [], criteria: [], checks: [] }
        const verdict = { isComplete: true, summary: 'It works.', ...lists, commit: await task.snapshot(), ...more }
        const review = { stage: 'review', status: 'review', step: null, verdict: JSON.stringify(verdict) }
        await saveTask(store, await task.row(), review)
        return task
      },
      told: async () => JSON.stringify(await waitingFollowUps({ store, id: (await lastRun(store, id)).id })),
    }
    return task
  }

  const passed = async (title, files, more = {}) => (await add(title)).pass(files, more)
  async function dispose() {
    await using _model = model
    await using _store = store
    await desk.close()
  }
  return { desk, folder, project, add, passed, [Symbol.asyncDispose]: dispose }
}
