import { findEngine } from '../agent/engines/connect.ts'
import { VibeError } from '../contracts/errors.ts'
import type { MakeResult } from '../contracts/make.ts'
import type { Project } from '../contracts/plan.ts'
import { Run } from '../store/run.ts'
import { remove } from '../system/files.ts'
import { sourceHash } from './app/changes.ts'
import { AppFolder } from './app/folder.ts'
import { registerApp } from './app/register.ts'
import { paramsIn } from './app/scaffold.ts'
import { lineOf } from './app/versions.ts'
import { type Attachment, keepSamples, readSamples } from './attachments.ts'
import { Build } from './build.ts'
import { runToEnd } from './ending.ts'
import { readyMadeChange } from './ready-made.ts'
import { checkedRequest } from './request.ts'
import { answering, readyMachine, type Session, withStore } from './session.ts'
import { type Base, firstState } from './state.ts'

function baseOf(app: AppFolder, project: Project): Base {
  const line = lineOf(project)
  if (!project.plan || line.length === 0)
    throw new VibeError('usage', 'This app is not finished yet, so there is nothing to change.')
  return {
    requests: line.map(({ request }) => request),
    plan: { ...project.plan, params: paramsIn(app.path, project.plan.blueprint) ?? project.plan.params },
    approved: project.approved,
    isReadyMade: line.at(-1)!.readyMade === sourceHash(app.path),
  }
}

/** Builds the next version beside the present one, which stays as it is until every gate has passed. */
export function change(
  session: Session,
  path: string,
  request: string,
  options: { attachments?: Attachment[] } = {},
): Promise<MakeResult> {
  return answering(async () => {
    const app = AppFolder.open(path)
    const state = firstState(checkedRequest(request, 'Add a due date'), session.caps)
    const samples = await readSamples(options.attachments)
    using _lock = await app.lock()
    const project = app.readProject()
    state.id = project.id
    state.base = baseOf(app, project)
    const engine = await findEngine(session.settings)
    if (!engine) {
      state.plan = readyMadeChange(state.request, samples, state.base)
      state.brief = { name: state.plan.name, blueprint: state.plan.blueprint, questions: [] }
    }
    const machine = await readyMachine(session, app.path)
    return await withStore(session, async (store) => {
      await registerApp(store.db, app, project.id, project.plan!.name, store.node)
      const run = await Run.start(store, 'change', state, project.id)
      await run.prepare(async () => {
        await keepSamples(run, samples)
        // An earlier change that was left unfinished gives way to this one.
        app.writeProject({ ...project, runId: run.id })
        remove(app.staging)
      })
      return runToEnd(new Build(session, { machine, engine, run, workspace: app.path }, state, app))
    })
  })
}
