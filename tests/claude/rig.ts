import { join } from 'node:path'
import { connectEngine } from '../../src/agent/engines/connect.ts'
import { ALLOW_ALL } from '../../src/agent/permissions.ts'
import { answerApproval, listApprovals } from '../../src/store/approvals.ts'
import { Artifacts } from '../../src/store/artifacts.ts'
import { Run } from '../../src/store/run.ts'
import { usageOf } from '../../src/store/spend.ts'
import { openStore } from '../../src/store/store.ts'
import { readSettings } from '../../src/system/settings.ts'
import { sandbox } from '../agent/rig.ts'
import { scriptedClaude } from '../support/claude.ts'
import { until } from '../support/daemon.ts'
import { scratch } from '../support/scratch.ts'
import { resultsIn, type Turn } from '../support/scripted-model.ts'

export const noSandbox = sandbox.kind === 'none'

/** The text of each result that a request ends with. */
export const answersIn = (request) =>
  resultsIn(request).map(({ content }) =>
    typeof content === 'string' ? content : content.map(({ text }) => text).join('\n'),
  )
export const lastSaid = (request) => JSON.stringify(request.messages.at(-1))

/** The processes that work in a user's Claude Code folder. */
export async function claudesOf(home: string) {
  const found = await Bun.$`find /proc -maxdepth 2 -name cwd -lname ${join(home, 'claude-code')}`
    .nothrow()
    .quiet()
    .text()
  return (found.match(/\d+/g) ?? []).map(Number)
}

/** A real store, run, folder and Claude Code, with a scripted model. `user` holds the files of the user's HOME. */
export async function rig(files, turns: Turn[], { env = {}, user = {}, ...options } = {}) {
  const [root, server] = [scratch(files), scriptedClaude(turns)]
  const settings = readSettings({ HOME: scratch(user), ...server.env, ...env })
  const store = await openStore(settings)
  const events = []
  store.subscribe(({ event }) => events.push(event))
  const run = await Run.start(store, 'test')
  const artifacts = new Artifacts(run, join(settings.home, 'artifacts'))
  const workspace = { root, sandbox, artifacts, policy: ALLOW_ALL, settings, ...options }
  const asked = () => until(async () => (await listApprovals(run)).find(({ status }) => status === 'pending'))
  return {
    root,
    run,
    store,
    server,
    settings,
    workspace,
    asked,
    of: (type: string) => events.filter((event) => event.type === type),
    everything: () => JSON.stringify(events),
    text: (path: string) => Bun.file(join(root, path)).text(),
    has: (path: string) => Bun.file(join(root, path)).exists(),
    usage: () => usageOf(run),
    claudes: () => claudesOf(settings.home),
    async answer(answer) {
      const approval = await asked()
      await answerApproval(store, approval.id, { answers: [], note: '', ...answer })
      return approval
    },
    go: async (more = {}) =>
      (await connectEngine(settings)).work({
        run,
        workspace,
        conversation: 'main',
        system: 'Be useful.',
        prompt: 'Do it.',
        tools: [],
        ...more,
      }),
    async [Symbol.asyncDispose]() {
      await store[Symbol.asyncDispose]()
      server[Symbol.dispose]()
    },
  }
}
