// The places where a task can stand, as changes to its row.
import { WORKING } from '../../contracts/tasks.ts'
import type { TaskRow } from '../records.ts'

export type Step = NonNullable<TaskRow['step']>
export type Change = Partial<TaskRow>

export const STATUS_DURING = { investigate: 'investigating', implement: 'implementing', judge: 'judging' } as const

/** The judge works within the implementation's run. */
export const runKindOf = (step: Step): 'investigate' | 'implement' => (step === 'investigate' ? step : 'implement')

export const isUnderWay = ({ status }: TaskRow): boolean => [...WORKING, 'waiting', 'paused'].includes(status)

export const queued = (step: Step): Change => ({
  stage: step === 'investigate' ? 'spec' : 'doing',
  status: 'queued',
  step,
  note: '',
  resume_at: null,
})

export const atSpec = (isApproved: boolean): Change => ({
  stage: 'spec',
  status: isApproved ? 'approved' : 'spec-ready',
  step: null,
  note: '',
})
