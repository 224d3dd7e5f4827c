import type { ReactNode } from 'react'
import type { Limits, Used } from '../../../src/contracts/hosting/usage.ts'
import { MEASURES } from './measures.ts'

/** How much of each limit is used. */
export function Gauges({ whose, limits, used }: { whose: string; limits: Limits; used: Used }): ReactNode {
  return (
    <div className="grid grow grid-cols-2 gap-x-5 gap-y-3 md:grid-cols-4">
      {MEASURES.map(({ name, title, words }) => {
        const [amount, limit] = [used[name], limits[name]]
        // Where nothing is allowed, nothing has run out.
        const isReached = !!limit && amount >= limit
        const share = limit === null ? `${words(amount)}, no limit` : `${words(amount)} of ${words(limit)}`
        const reading = limit === 0 ? 'Not allowed yet' : share
        const percent = isReached ? 100 : (100 * amount) / (limit || Infinity)
        return (
          <div key={name} className="min-w-0 space-y-1 text-sm">
            <p className={isReached ? 'font-semibold text-bad' : 'text-muted'}>
              {title}
              {isReached && ': used up'}
            </p>
            <div
              {...{ role: 'meter', 'aria-label': `${title} of ${whose}` }}
              {...{ 'aria-valuenow': Math.round(percent), 'aria-valuetext': reading }}
              className="h-2.5 overflow-hidden rounded-sm bg-well"
            >
              <div className={`h-full ${isReached ? 'bg-bad' : 'bg-draft'}`} style={{ width: `${percent}%` }} />
            </div>
            <p className="font-medium tabular-nums">{reading}</p>
          </div>
        )
      })}
    </div>
  )
}
