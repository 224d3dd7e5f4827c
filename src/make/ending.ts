import { describeSpend } from '../agent/caps.ts'
import { explain, type VibeError } from '../contracts/errors.ts'
import type { RunStatus } from '../contracts/events.ts'
import type { MakeResult } from '../contracts/make.ts'
import { GATE_TITLES } from '../contracts/stages.ts'
import { NO_USAGE, type Usage } from '../contracts/usage.ts'
import { usageOf } from '../store/spend.ts'
import type { AppFolder } from './app/folder.ts'
import { type Build, GaveUp } from './build.ts'
import { isFailed } from './gates/workbench.ts'
import { whatChanged } from './outline.ts'
import { advance, refreshFolder, saveState } from './pipeline.ts'
import { keepReport } from './report/keep.ts'
import { gatesReport } from './report/report.ts'
import { OutOfScope } from './request.ts'
import { allGates, allowFlags, commandLine, placesOf, stoppedBy } from './result.ts'
import type { BuildState } from './state.ts'

export function delivered(app: AppFolder, state: BuildState, usage: Usage): MakeResult {
  const { plan, shell, gates, base } = state
  const changed = [`${plan!.name} is changed.`, ...whatChanged(state).map((point) => `· ${point}`)]
  return {
    status: 'delivered',
    message: base ? changed.join('\n') : `${plan!.name} is ready.`,
    ...placesOf(app),
    blueprint: plan!.blueprint,
    shell: shell!,
    gates: allGates(gates, Boolean(base)),
    usage,
    version: app.readProject().version!,
  }
}

function offerToGoOn(app: AppFolder, { questions, permissions }: MakeResult, error: VibeError): string[] {
  const resume = (...flags: string[]): string => commandLine('resume', app.path, ...flags)
  if (questions)
    return [
      'To answer, put your own choices into this command:',
      resume(...questions.flatMap(({ choices }) => ['--answer', choices[0]!])),
    ]
  if (permissions) return ['If you agree, run:', resume(...allowFlags(permissions))]
  return [`${error instanceof GaveUp ? 'To let VibeBox try further' : 'To go on from here'}, run:`, resume()]
}

async function end(build: Build, status: Exclude<RunStatus, 'running'>, result: MakeResult): Promise<MakeResult> {
  await build.parts.run.release(status, [{ type: 'make.ended', result }])
  await refreshFolder(build)
  return result
}

function whatStands(app: AppFolder, runId: string): string {
  const { versions } = app.readProject()
  if (versions.some((version) => version.runId === runId)) return 'The new version is in place all the same.'
  return `${versions.length > 0 ? 'Your app is as it was' : 'Nothing was delivered'}, and the work so far is kept.`
}

async function stopped(build: Build, error: VibeError): Promise<MakeResult> {
  const { state, folder, parts } = build
  const { run, engine } = parts
  state.gaveUp = error instanceof GaveUp
  const usage = await usageOf(run).catch(() => NO_USAGE)
  const result: MakeResult = {
    ...stoppedBy(error),
    app: folder?.path ?? null,
    blueprint: state.brief?.blueprint ?? null,
    shell: parts.machine.shell.kind,
    gates: allGates(state.gates, Boolean(state.base)),
    usage,
  }
  const lines = [
    error.message,
    ...(state.gaveUp ? state.gates.filter(isFailed).map(({ name, reason }) => `${GATE_TITLES[name]}: ${reason}`) : []),
    ...(usage.requests > 0 && !error.message.includes(describeSpend(usage)) ? [describeSpend(usage)] : []),
    ...(folder && result.status === 'failed' ? [whatStands(folder, parts.run.id)] : []),
  ]
  const advice = [
    result.advice,
    ...(folder && !(error instanceof OutOfScope) ? offerToGoOn(folder, result, error) : []),
  ]
  result.advice = advice.filter(Boolean).join('\n') || undefined
  result.message = engine?.redactor.text(lines.join('\n')) ?? lines.join('\n')
  try {
    await saveState(build, 'interrupted')
    if (folder && result.status === 'failed')
      result.report = await keepReport(
        run,
        folder,
        'failure',
        gatesReport(
          folder,
          state.base ? 'The change is not ready' : `${state.brief!.name} is not ready`,
          result.message,
          result.gates,
        ),
      )
  } catch {
    // With a full disk or a lost lease none of this can be written. The user still needs the message, and the last
    // finished step is stored.
  }
  const status = error.kind === 'cancelled' ? 'cancelled' : result.status === 'needs-input' ? 'waiting' : 'failed'
  return end(build, status, result).catch(() => result)
}

/** Takes a build as far as it will go, and says how it ended. */
export async function runToEnd(build: Build): Promise<MakeResult> {
  const { run, signal } = build.parts
  using _held = build.held
  try {
    await using _ = build
    await advance(build)
  } catch (error) {
    return await stopped(build, explain(signal.aborted ? signal.reason : error))
  }
  return await end(build, 'done', delivered(build.app, build.state, await usageOf(run)))
}
