import { resolve } from 'node:path'
import { findEngine } from '../agent/engines/connect.ts'
import type { MakeResult } from '../contracts/make.ts'
import { Run } from '../store/run.ts'
import { findBlueprint } from './app/blueprints.ts'
import { type Attachment, keepSamples, readSamples } from './attachments.ts'
import { Build } from './build.ts'
import { runToEnd } from './ending.ts'
import { readyMade } from './ready-made.ts'
import { checkedRequest } from './request.ts'
import { answering, readyMachine, type Session, withStore } from './session.ts'
import { firstState } from './state.ts'

export interface MakeOptions {
  workspace?: string
  /** Start from this blueprint, whatever it lacks. */
  blueprint?: string
  attachments?: Attachment[]
  /** The user whose app it will be, if not the operator. */
  owner?: string
}

export function make(session: Session, request: string, options: MakeOptions = {}): Promise<MakeResult> {
  return answering(async () => {
    const { settings } = session
    const state = firstState(checkedRequest(request, 'Keep track of my books with title and author'), session.caps)
    state.blueprint = options.blueprint && findBlueprint(options.blueprint).name
    state.owner = options.owner
    const samples = await readSamples(options.attachments)
    const workspace = resolve(options.workspace ?? settings.workspace)
    const engine = await findEngine(settings)
    if (!engine) {
      state.plan = readyMade(state.request, samples, state.blueprint, options.workspace && workspace)
      state.brief = { name: state.plan.name, blueprint: state.plan.blueprint, questions: [] }
    }
    const machine = await readyMachine(session, workspace)
    return withStore(session, async (store) => {
      const run = await Run.start(store, 'make', state)
      await run.prepare(() => keepSamples(run, samples))
      return runToEnd(new Build(session, { machine, engine, run, workspace }, state))
    })
  })
}
