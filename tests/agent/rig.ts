import { join } from 'node:path'
import { builtInEngine } from '../../src/agent/engines/built-in.ts'
import { type Outcome, runAgent } from '../../src/agent/loop.ts'
import { ALLOW_ALL } from '../../src/agent/permissions.ts'
import { workspaceTools } from '../../src/agent/tools/index.ts'
import { connectModel } from '../../src/models/connect.ts'
import { Artifacts } from '../../src/store/artifacts.ts'
import { Run } from '../../src/store/run.ts'
import { openStore } from '../../src/store/store.ts'
import { Redactor } from '../../src/system/redactor.ts'
import { findSandbox } from '../../src/system/sandbox.ts'
import { readSettings } from '../../src/system/settings.ts'
import { scratch } from '../support/scratch.ts'
import { scriptedModel, type Turn } from '../support/scripted-model.ts'

export const sandbox = await findSandbox({ PATH: process.env.PATH })
export const SEEDED = { seed: 7, numRuns: 300 }

/** A real store, run, folder and set of tools, with a scripted model. */
export async function rig(
  files = {},
  turns: Turn[] = [],
  { root = scratch(files), home = scratch(), ...options } = {},
) {
  const server = scriptedModel(turns)
  const settings = readSettings({ PATH: process.env.PATH, HOME: scratch(), VIBEBOX_HOME: home, ...server.env })
  const store = await openStore(settings)
  const events = []
  store.subscribe(({ event }) => events.push(event))
  const run = await Run.start(store, 'test')
  const artifacts = new Artifacts(run, join(home, 'artifacts'))
  const newTools = (more = {}) =>
    workspaceTools({ root, sandbox, artifacts, policy: ALLOW_ALL, settings, ...options, ...more })
  const tools = newTools()
  const seen = {}
  return {
    root,
    home,
    run,
    server,
    events,
    tools,
    newTools,
    text: (path: string) =>
      Bun.file(join(root, path))
        .bytes()
        .then((bytes) => Buffer.from(bytes).toString()),
    rows: (table) => store.db.selectFrom(table).selectAll().orderBy('id').execute(),
    go: async (more = {}): Promise<Outcome> =>
      runAgent({
        run,
        model: await connectModel(settings),
        conversation: 'main',
        system: 'Be useful.',
        prompt: 'Do it.',
        tools,
        ...more,
      }),
    /** As Desk does: through the engine, which brings the tools. */
    work: async ({ workspace = {}, ...more } = {}) =>
      builtInEngine(await connectModel(settings)).work({
        run,
        conversation: 'main',
        system: 'Be useful.',
        prompt: 'Do it.',
        tools: [],
        workspace: { root, sandbox, artifacts, policy: ALLOW_ALL, settings, ...options, ...workspace },
        ...more,
      }),
    /** Calls one tool with no model, and gives what the model would read. */
    async use(name: string, input: object, signal = new AbortController().signal) {
      const context = {
        run,
        signal,
        seen,
        unnoticed: new Set(),
        redactor: new Redactor(),
        requireApproval: async () => {},
      }
      const output = await tools.find((tool) => tool.name === name).run(input, context)
      Object.assign(seen, output.seen)
      return output.content ?? output
    },
    async [Symbol.asyncDispose]() {
      await store[Symbol.asyncDispose]()
      server[Symbol.dispose]()
    },
  }
}
