import type { StepName } from '../../contracts/make.ts'
import { isCustom } from '../app/changes.ts'
import { type Build, GaveUp } from '../build.ts'
import { requireConsent, sandboxWishes } from '../consent.ts'
import { launchGate, packageGate } from '../gates/package.ts'
import { findingsByCode, reviewOf, reviewVerdict } from '../gates/review.ts'
import { testGates } from '../gates/test.ts'
import { isFailed } from '../gates/workbench.ts'
import { review as haveModelReview } from '../roles/reviewer.ts'

/** Where to go after some gates. With no model to repair a failure, going on later starts with the tests again. */
function after(build: Build, next: StepName): StepName {
  if (!build.state.gates.some(isFailed)) return next
  if (build.parts.engine && next !== 'deliver') return 'fix'
  build.state.next = 'test'
  throw new GaveUp('The app failed a check.')
}

export async function test(build: Build): Promise<StepName> {
  const { run, user, machine } = build.parts
  if (isCustom(build.app.staging, build.plan.blueprint)) await requireConsent(run, user, sandboxWishes(machine.sandbox))
  build.state.gates = await testGates(build.bench, build.plan)
  build.state.shell = machine.shell.kind
  build.state.trials++
  return after(build, 'review')
}

export async function review(build: Build): Promise<StepName> {
  const { state, bench, plan, parts } = build
  const findings = findingsByCode(bench, state.gates, await build.approved())
  const wantsModel = findings.length === 0 && (parts.engine !== undefined || plan.design !== '')
  const judgement = wantsModel ? await haveModelReview(build) : { findings, notes: {} }
  const whyUnjudged = wantsModel
    ? 'The model cannot see pictures.'
    : parts.engine
      ? 'The review stopped before it.'
      : 'No AI model is connected.'
  const found = reviewOf(plan, judgement, whyUnjudged)
  Object.assign(state, found)
  state.gates.push(await bench.announce(reviewVerdict(bench, found)))
  return after(build, 'package')
}

/** The package is the one that the workflows ran on, so what is delivered is exactly what was tested. */
export async function pack(build: Build): Promise<StepName> {
  const { bench, state } = build
  const verdicts = [await bench.announce(packageGate(bench)), await bench.announce(await launchGate(bench))]
  state.gates.push(...verdicts)
  return after(build, 'deliver')
}
