import { OverLimit } from '../../../store/allowance.ts'
import { awaitApproval, withdrawApprovals } from '../../../store/approvals.ts'
import { addFollowUp } from '../../../store/follow-ups.ts'
import type { Settings } from '../../../system/settings.ts'
import type { AgentOptions } from '../../agent.ts'
import { answerOf } from '../../asking.ts'
import { type Outcome, runAgent } from '../../loop.ts'
import { grantsFor } from '../../permissions.ts'
import { withTimeCap } from '../../time-cap.ts'
import { openWorkspace } from '../../tools/index.ts'
import { toolsFor } from '../built-in.ts'
import { type Engine, type Paused, pausedBy, pausedFor, type Work } from '../engine.ts'
import { UsageLimit } from './failures.ts'
import { describeFolder } from './folder.ts'
import { Hooks } from './hooks.ts'
import { findProgram, type Program } from './launch.ts'
import { ClaudeModel } from './model.ts'
import { todoTool, webTools } from './tools.ts'

/** A subscription has no price for the money cap to count, so there is always a limit of time. */
const USUAL_MINUTES = 60
const MAX_OBJECTIONS = 3

/** It refuses if there is no `claude` on the PATH. Nothing is started yet. */
export function claudeEngine(settings: Pick<Settings, 'env' | 'home'>, model: string): Engine {
  const program = findProgram(settings, model)
  return {
    name: 'claude-code',
    redactor: program.redactor,
    work(work) {
      const caps = { ...work.caps, maxMinutes: work.caps?.maxMinutes ?? USUAL_MINUTES }
      return withTimeCap({ ...work, caps }, (signal) => converse(program, work, signal)).catch(pauseAtLimit)
    },
  }
}

async function converse(program: Program, work: Work, outer: AbortSignal): Promise<Outcome> {
  const { run, workspace, unattended } = work
  const redactor = program.redactor.with(work.secrets)
  const hooks = workspace && work.isTrusted ? await Hooks.load(workspace, run, redactor) : undefined
  async function aboutFolder(): Promise<string> {
    const parts = describeFolder(openWorkspace(workspace!), workspace!.commandFolder ?? '')
    const heard = await hooks?.fire('SessionStart', 'startup', { source: 'startup' }, outer)
    return redactor.text([...parts, ...(heard?.context ?? [])].join('\n\n'))
  }
  await using model = new ClaudeModel(program, {
    run,
    forkOf: work.claudeSession,
    aboutFolder: workspace && aboutFolder,
  })
  const extras = workspace ? [todoTool, ...(unattended ? [] : webTools(model))] : []
  const tools = [...toolsFor(work), ...extras].map((tool) => hooks?.around(tool) ?? tool)
  const signal = AbortSignal.any([outer, model.gone])
  const options = { ...work, model, tools, signal, grants: [...(work.grants ?? [])] }
  for (let objections = 0; ; objections++) {
    const outcome = await runThroughWaits(options)
    if (outcome.status !== 'done' || !hooks || !model.hasReplied || objections === MAX_OBJECTIONS) return outcome
    const facts = { stop_hook_active: objections > 0, last_assistant_message: outcome.text }
    const { objection } = await hooks.fire('Stop', '', facts, signal)
    if (!objection) return outcome
    await addFollowUp(run.store, run.id, `The repository's Stop hook says: ${objection}`)
  }
}

/** Starting the process again takes seconds, so it is kept for as long as its place is not wanted. */
async function runThroughWaits(
  options: AgentOptions & Pick<Work, 'givesWay'> & { signal: AbortSignal; grants: string[] },
): Promise<Outcome> {
  const { run, signal, givesWay, grants } = options
  const patience = AbortSignal.any(givesWay ? [signal, givesWay] : [signal])
  for (;;) {
    const outcome = await runAgent(options)
    if (outcome.status !== 'waiting') return outcome
    const { approval } = outcome
    try {
      const { approved, remember } = answerOf(
        await run.bill.watch.without(() => awaitApproval(run, approval, patience)),
      )
      if (approved && remember) grants.push(...grantsFor(approval.subject))
    } catch (error) {
      if (givesWay?.aborted && !signal.aborted) return outcome
      await withdrawApprovals(run.store, run.id, approval.id)
      throw error
    }
  }
}

function pauseAtLimit(error: unknown): Paused {
  if (error instanceof OverLimit) return pausedBy(error)
  if (!(error instanceof UsageLimit)) throw error
  return { ...pausedFor(), ...(error.until && { until: error.until }) }
}
