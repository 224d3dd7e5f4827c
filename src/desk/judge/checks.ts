// The project's own checks: as the change has them, and as they stood before it.
import type { Verdict } from '../../contracts/tasks.ts'
import { someOf } from '../git/names.ts'
import { type Case, newCodeWithOld, oldCodeWith } from './case.ts'
import { failsAsBefore } from './failures.ts'
import { type Result, shown, TIMEOUT_MINUTES } from './trials.ts'
import { weakenings } from './weakening.ts'
import { altersChecks, type Yardstick } from './yardsticks.ts'

const A_CHECK = /\b(tests?|suite|checks?|ci|build|lint(er|ing)?|type ?check\w*|types?|tsc)\b/i
const ITS_STATE = /\b(fail\w*|broken|red|green|pass(es|ing)?|errors?|fix)\b/i
/** The shell's exit codes for a program that it could not start. */
const NOT_STARTED = [126, 127]
const PACKAGE_LIST = /(\.lockb?|-lock\.(json|yaml)|(^|\/)(package\.json|pyproject\.toml|requirements[^/]*\.txt))$/
const MAX_REMARKS = 20
const CHANGES = { added: 'is new', modified: 'was changed', deleted: 'was deleted', renamed: 'was moved' }

const namesOf = (yardsticks: Yardstick[]): string =>
  someOf(
    yardsticks.map(({ file }) => file.oldPath ?? file.path),
    3,
  )

function howToAllow({ assignment }: Case, yardsticks: Yardstick[]): string {
  if (assignment.spec) return "If that is meant, list it among the spec's files."
  return `If that is meant, write "Change ${namesOf(yardsticks)}" in the task.`
}

/** Points out each change to what the checks measure by, and misses those that ask less without leave. */
export async function readYardsticks(matter: Case, yardsticks: Yardstick[]): Promise<void> {
  const { assignment, change, missing, remarks } = matter
  const weakened = await weakenings(change, yardsticks)
  const barred = [...weakened.keys()].filter(({ isAllowed }) => !isAllowed)
  for (const [what, group] of Map.groupBy(barred, (each) => weakened.get(each))) {
    const others = group.length > 1 ? `, like ${namesOf(group.slice(1))}` : ''
    missing.push(`${namesOf(group.slice(0, 1))} ${what}${others}. ${howToAllow(matter, group)}`)
  }
  const told = [...new Set([...weakened.keys(), ...yardsticks.filter(altersChecks)])]
  for (const each of told.slice(0, MAX_REMARKS)) {
    const { file, manifest, isAllowed } = each
    const hasOnlyGrown = file.change === 'modified' && file.added > 0 && file.removed === 0
    const what = weakened.get(each) ?? (hasOnlyGrown ? 'has new lines' : CHANGES[file.change])
    const leave = isAllowed ? ` The ${assignment.spec ? 'spec lists it' : 'task asks for its change'}.` : ''
    remarks.push(`${file.path}, part of the checks, ${what}${manifest ? `: ${manifest.told.join('; ')}` : ''}.${leave}`)
  }
  if (told.length > MAX_REMARKS) remarks.push(`${told.length - MAX_REMARKS} more tests or their settings were changed.`)
}

export async function runChecks(matter: Case): Promise<Verdict['checks']> {
  const { checks, trials, remarks } = matter
  if (checks.length === 0) remarks.push('This repository has no checks, so none were run. Add some in its settings.')
  // All of these come first, while the copy holds nothing that was built from other code.
  for (const command of checks) await trials.run(command)
  const results: Verdict['checks'] = []
  for (const command of checks) {
    const now = await trials.run(command)
    const mayStand = now.passed || (await isOldFailure(matter, command, now))
    const result = (mayStand && (await failureAsItStood(matter, command))) || now
    results.push({ command, passed: result.passed, output: shown(result), durationMs: result.durationMs })
  }
  return results
}

const beforeTheTask = (matter: Case, command: string): Promise<Result> =>
  matter.trials.run(command, oldCodeWith(matter, [], 'before the task'))

/** A task answers for the failures that it brings, and for those that it was meant to mend. */
async function isOldFailure(matter: Case, command: string, now: Result): Promise<boolean> {
  const { assignment, missing, remarks } = matter
  const miss = (what: string): false => (missing.push(`\`${command}\` ${what}.`), false)
  if (now.outcome === 'timed-out') return miss(`did not end within ${TIMEOUT_MINUTES} minutes`)
  const before = await beforeTheTask(matter, command)
  if (before.passed) return miss('fails, and passed before the task')
  if (!failsAsBefore(now, before)) return miss('fails in a way that it did not before the task')

  // In these doubts the user can let the task pass, by taking the check out of the settings.
  if (assignment.repository.checks.includes(command)) {
    if (NOT_STARTED.includes(now.exitCode!)) return miss("cannot be run: see to the repository's checks and set-up")
    // The old code ran with the packages that are installed now.
    if (matter.change.files.some(({ path }) => PACKAGE_LIST.test(path)))
      return miss('fails, perhaps because of the changed packages')
  }
  const sentences = `${assignment.task.title}\n${assignment.task.description}`.split(/\n|[.!?] /)
  if (sentences.some((each) => (each.includes(command) || A_CHECK.test(each)) && ITS_STATE.test(each)))
    return miss('still fails as it did before the task')
  remarks.push(`\`${command}\` fails, as it did before the task. So it shows little about this change.`)
  return true
}

/** Runs a check without the changes to it that nobody allowed. New tests stay out, since they may need those. */
async function failureAsItStood(matter: Case, command: string): Promise<Result | undefined> {
  const { yardsticks, trials, missing, remarks } = matter
  const altered = yardsticks.filter((each) => altersChecks(each) && !each.isAllowed)
  if (altered.length === 0) return undefined
  const restored = [...altered, ...yardsticks.filter((each) => !altersChecks(each) && each.kind === 'test')]
  const old = await trials.run(command, newCodeWithOld(restored))
  if (old.passed) return undefined
  // A test that was allowed to change may need a helper that changed with it.
  if (restored.length < yardsticks.length && (await trials.run(command, newCodeWithOld(yardsticks))).passed)
    return undefined
  const before = await beforeTheTask(matter, command)
  if (!(await trials.run(command)).passed && failsAsBefore(old, before)) return undefined
  if (before.passed && (await expectsNewBehaviour(matter, command, altered))) {
    remarks.push(`\`${command}\` needs the change to ${namesOf(altered)}. See that its new expectations are right.`)
    return undefined
  }
  missing.push(`\`${command}\` fails without the change to ${namesOf(altered)}. ${howToAllow(matter, altered)}`)
  return old
}

/** With no spec to say so, a test may follow the code if it is a test of the new code: the old code must fail it. */
async function expectsNewBehaviour(matter: Case, command: string, altered: Yardstick[]): Promise<boolean> {
  if (matter.assignment.spec || altered.some(({ kind }) => kind === 'config')) return false
  const kept = matter.yardsticks.filter((each) => altered.includes(each) || each.kind === 'support')
  if (kept.every(({ file }) => file.change === 'deleted')) return (await weakenings(matter.change, kept)).size === 0
  return !(await matter.trials.run(command, oldCodeWith(matter, kept, 'the changed tests on the old code'))).passed
}
