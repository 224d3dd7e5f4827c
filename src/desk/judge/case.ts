import type { Assignment } from '../assignment.ts'
import { type Change, pathsOf } from './change.ts'
import type { State, Trials } from './trials.ts'
import type { Yardstick } from './yardsticks.ts'

/** One judgement, as its parts share it. They add to `missing` and `remarks`. */
export interface Case {
  assignment: Assignment
  change: Change
  checks: string[]
  yardsticks: Yardstick[]
  trials: Trials
  missing: string[]
  remarks: string[]
}

/** The code as it was before the task, but for these. */
export function oldCodeWith({ change }: Case, kept: Yardstick[], label: string): State {
  const files = new Set(kept.map(({ file }) => file))
  return { label, undone: change.files.filter((file) => !files.has(file)).flatMap(pathsOf) }
}

/** The code as it is, with these as they were. */
export function newCodeWithOld(restored: Yardstick[]): State {
  return {
    label: 'with the tests and scripts as they were',
    undone: restored.filter(({ manifest }) => !manifest).flatMap(({ file }) => pathsOf(file)),
    texts: new Map(restored.flatMap(({ file, manifest }) => (manifest ? [[file.path, manifest.restored]] : []))),
  }
}
