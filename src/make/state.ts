import { type Caps, DEFAULT_CAPS } from '../agent/caps.ts'
import type { Question, ShellKind, StepName } from '../contracts/make.ts'
import type { Plan } from '../contracts/plan.ts'
import type { Finding, PassResult } from '../contracts/review.ts'
import type { Verdict } from './gates/workbench.ts'

export const FIX_ROUNDS = 2

/** What is known of the request once it is understood. */
export interface Brief {
  name: string
  blueprint: string
  questions: Question[]
}

/** The version that a change starts from. */
export interface Base {
  /** What was asked for so far, from the first request. */
  requests: string[]
  plan: Plan
  approved: string[]
  /** Its code is a blueprint's, untouched, so the change starts from that blueprint as it is today. */
  isReadyMade: boolean
}

/** All that a build carries from step to step. It is stored with the end of each step, and `resume` starts from it. */
export interface BuildState {
  /** The user whose app it will be, if not the operator. */
  owner?: string
  format: 1
  request: string
  /** Names the app's data folder and menu entry, so two apps of one name never share either. */
  id?: string
  base?: Base
  /** The blueprint that the user insisted on. */
  blueprint?: string
  next: StepName | 'done'
  brief?: Brief
  /** One for each of the brief's questions. */
  answers: string[]
  plan?: Plan
  shell?: ShellKind
  gates: Verdict[]
  findings: Finding[]
  passes: PassResult[]
  /** What the implementer last said about its work. */
  handover: string
  /** Fix rounds finished, and how many may be. */
  rounds: number
  maxRounds: number
  /** Counts runs of the test step, so that each review is a conversation of its own. */
  trials: number
  /** How much more each `make` or `resume` may use, and the totals at which the present one stops. */
  allowance: Caps
  caps: Caps
  /** Set when the build gave up, as opposed to being cut short. */
  gaveUp?: boolean
}

export const allowanceOf = (given: Partial<Caps>, otherwise: Caps): Caps => ({
  maxSteps: given.maxSteps ?? otherwise.maxSteps,
  maxCostUsd: given.maxCostUsd ?? otherwise.maxCostUsd,
})

export function firstState(request: string, given: Partial<Caps>): BuildState {
  const caps = allowanceOf(given, DEFAULT_CAPS)
  return {
    format: 1,
    request,
    next: 'clarify',
    answers: [],
    gates: [],
    findings: [],
    passes: [],
    handover: '',
    rounds: 0,
    maxRounds: FIX_ROUNDS,
    trials: 0,
    allowance: caps,
    caps,
  }
}
