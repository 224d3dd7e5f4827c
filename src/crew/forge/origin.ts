import type { Origin } from '../../desk/git/origin.ts'
import type { Crew } from '../crew.ts'
import { cloneMissing } from './managed/missing.ts'

export const originOf = (crew: Crew): Origin => ({
  cloneMissing: (repository) => cloneMissing(crew, repository),
})
