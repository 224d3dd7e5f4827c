import type { Stats } from '../../../../src/contracts/api-desk.ts'
import { compact, dollars, span } from '../../ui/format.ts'

export type Totals = Stats['total']

export interface Measure {
  title: string
  of(totals: Totals): number
  words(amount: number): string
}

export const MEASURES: Measure[] = [
  { title: 'Cost', of: ({ costUsd }) => costUsd, words: dollars },
  { title: 'Runs', of: ({ runs }) => runs, words: (count) => count.toLocaleString() },
  { title: 'Time', of: ({ workedMs }) => workedMs, words: span },
  { title: 'Tokens', of: ({ inputTokens, outputTokens }) => inputTokens + outputTokens, words: compact },
]
