import { type ReactNode, useState } from 'react'
import type { Series } from '../../../../src/contracts/crew/monitor.ts'
import { milliseconds, percent } from '../health.tsx'

type Point = Series['points'][number]

const DAY_MS = 24 * 3600_000
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })
const DATE = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' })

/** The least of 1, 2, 5, 10, 20 and so on that holds `most`. */
function ceilingOf(most: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 10)))
  return power * [1, 2, 5, 10].find((step) => step * power >= most)!
}

/** A line and the area below it for each unbroken stretch, in a box 100 high with one unit for each point. */
function pathsOf(points: Point[], top: number): { line: string; area: string } {
  let [line, area, stretch] = ['', '', '']
  for (const [at, { latencyMs }] of points.entries()) {
    if (latencyMs === null) continue
    const y = 100 - (100 * latencyMs) / top
    stretch += stretch ? `L${at + 0.5},${y}` : `M${at},${y}H${at + 0.5}`
    if (typeof points[at + 1]?.latencyMs === 'number') continue
    line += `${stretch}H${at + 1}`
    area += `${stretch}H${at + 1}V100H${parseInt(stretch.slice(1))}Z`
    stretch = ''
  }
  return { line, area }
}

/** Height tells them apart as well as colour. */
const tickOf = ({ uptime }: Point): string =>
  uptime === null ? 'h-1 bg-edge/50' : uptime < 1 ? 'h-full bg-bad' : 'h-3/5 bg-good/75'

/** Latency above uptime, on one axis. The pointer, or the arrow keys, pick the time whose figures are shown. */
export function Charts({ series: { points, stepMs } }: { series: Series }): ReactNode {
  const [picked, setPicked] = useState<number>()
  const index = Math.min(picked ?? Infinity, points.length - 1)
  const top = ceilingOf(Math.max(...points.map(({ latencyMs }) => latencyMs ?? 0)))
  const { line, area } = pathsOf(points, top)
  const isLong = stepMs * points.length > 2 * DAY_MS
  const point = points[index]!
  const time = [isLong && DATE, stepMs < DAY_MS && TIME].flatMap((form) =>
    form ? form.format(new Date(point.at)) : [],
  )
  const figures =
    point.uptime === null
      ? 'not watched'
      : `${percent(point.uptime)} up${point.latencyMs === null ? '' : `, ${milliseconds(point.latencyMs)}`}`
  const reading = `${time.join(', ')}: ${figures}`
  return (
    <div className="space-y-1.5 text-xs text-muted tabular-nums">
      <p className="flex justify-between">
        <span>{milliseconds(top)}</span>
        {picked !== undefined && <span className="font-semibold text-ink">{reading}</span>}
      </p>
      <div
        className="relative space-y-2 rounded-xs outline-offset-1 outline-draft has-focus-visible:outline-3"
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPicked(undefined)}
      >
        <input
          {...{ type: 'range', 'aria-label': 'Time', 'aria-valuetext': reading, max: points.length - 1, value: index }}
          className="sr-only"
          onFocus={() => setPicked(index)}
          onBlur={() => setPicked(undefined)}
          onChange={({ target }) => setPicked(target.valueAsNumber)}
        />
        <svg
          {...{ 'aria-hidden': true, viewBox: `0 0 ${points.length} 100`, preserveAspectRatio: 'none' }}
          className="h-20 w-full overflow-visible border-b border-edge bg-[linear-gradient(var(--color-line)_1px,transparent_1px)] bg-size-[100%_50%]"
        >
          <path d={area} className="fill-draft/12" />
          <path
            d={line}
            vectorEffect="non-scaling-stroke"
            strokeLinejoin="round"
            className="fill-none stroke-draft stroke-[1.75]"
          />
        </svg>
        <div className="flex h-6 items-end">
          {points.map((each) => (
            <span key={each.at} className="flex h-full min-w-0 flex-1 items-end justify-center">
              <span className={`w-3/4 rounded-xs ${tickOf(each)}`} />
            </span>
          ))}
        </div>
        <div className="absolute inset-0 flex">
          {points.map(({ at }, place) => (
            <span
              key={at}
              className={`flex-1 ${place === picked ? 'bg-tool/40' : ''}`}
              onPointerEnter={() => setPicked(place)}
            />
          ))}
        </div>
      </div>
      <p className="flex justify-between">
        <span>{(isLong ? DATE : TIME).format(new Date(points[0]!.at))}</span>
        <span>{(isLong ? DATE : TIME).format(new Date(points[points.length >> 1]!.at))}</span>
        <span>Now</span>
      </p>
    </div>
  )
}
