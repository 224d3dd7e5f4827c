import { Gauge } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import type { UsageReport } from '../../../src/contracts/hosting/usage.ts'
import { useRead } from '../api/hooks.ts'
import { heldBy } from './measures.ts'

/** No event tells that a limit was reached or raised. Someone who is held is waiting, and so is told sooner. */
const [FREE_MS, HELD_MS] = [60_000, 5000]

function holdIn(report?: UsageReport): string | undefined {
  if (!report?.allowance) return undefined
  const { limits, used } = report.allowance
  const measure = heldBy(limits, used)
  if (!measure) return undefined
  return limits[measure.name] === 0
    ? 'Agents cannot work for you yet.'
    : `You have reached this month’s limit on ${measure.title.toLowerCase()}.`
}

/** Says so before work is ordered that could only wait. */
export default function LimitBanner(): ReactNode {
  const { data } = useRead(
    'GET /api/usage',
    { query: {} },
    { refetchInterval: ({ state }) => (holdIn(state.data) ? HELD_MS : FREE_MS) },
  )
  const hold = holdIn(data)
  if (!hold) return null
  return (
    <p
      role="status"
      className="flex items-center justify-center gap-2.5 border-b border-line bg-tool-soft px-4 py-1.5 text-sm"
    >
      <Gauge size={16} className="shrink-0 text-warn" />
      <span>
        <strong>{hold}</strong> Ask whoever runs this VibeBox to raise{' '}
        <Link href="/usage" className="link">
          your limits
        </Link>
        .
      </span>
    </p>
  )
}
