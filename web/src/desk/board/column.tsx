import { useDroppable } from '@dnd-kit/core'
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useCallback, useEffect, useRef } from 'react'
import type { Stage } from '../../../../src/contracts/tasks.ts'
import { STAGE_WORDS } from '../status.tsx'
import type { Bookmark } from './bookmark.ts'
import { Card, type Handling } from './card.tsx'
import type { Columns, Sight } from './columns.ts'
import type { Held } from './dragging.ts'

const CARD_PIXELS = 92
const OVERSCAN = 4
const LOOKS: Record<Stage, { dot: string; purpose: string }> = {
  todo: { dot: 'border-2 border-edge', purpose: 'Tasks that have not started.' },
  spec: { dot: 'bg-oak', purpose: 'An agent investigates each card that comes here, and writes a spec.' },
  doing: { dot: 'bg-draft', purpose: 'An agent works on each card that comes here, in a worktree of its own.' },
  review: { dot: 'bg-tool', purpose: 'Work comes here once there is evidence that it is complete.' },
  done: { dot: 'bg-good', purpose: 'Merged and closed tasks.' },
}

interface ColumnProps extends Handling {
  stage: Stage
  cards: Columns[Stage]
  cursorId?: string
  held?: Held
  isFiltered: boolean
  bookmark: Bookmark
  onSight(sight: Sight): void
}

export function Column({
  stage,
  cards,
  cursorId,
  held,
  isFiltered,
  bookmark,
  onSight,
  ...handling
}: ColumnProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const { setNodeRef } = useDroppable({ id: stage })
  const cursor = cards.findIndex((card) => card && card.id === cursorId)
  const list = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => cards[index]?.id ?? index, [cards]),
    estimateSize: () => CARD_PIXELS,
    overscan: OVERSCAN,
    initialOffset: (bookmark.tops.get(stage) ?? 0) * CARD_PIXELS,
    // The card with the focus stays on the page, wherever the column is scrolled to.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), Math.max(0, cursor)])].toSorted((a, b) => a - b),
      [cursor],
    ),
  })
  const items = list.getVirtualItems()
  const { startIndex = 0, endIndex = 0 } = list.range ?? {}
  useEffect(() => void bookmark.tops.set(stage, startIndex), [bookmark, stage, startIndex])
  // A little ahead, and in steps, so that the board is not drawn anew for each card that scrolls by.
  const [first, last] = [Math.floor(startIndex / OVERSCAN) - 3, Math.ceil(endIndex / OVERSCAN) + 3]
  useEffect(() => onSight({ [stage]: [first * OVERSCAN, last * OVERSCAN] }), [onSight, stage, first, last])
  return (
    <section
      data-stage={stage}
      aria-label={STAGE_WORDS[stage]}
      className="flex min-w-56 flex-1 snap-center px-1 max-sm:min-w-[84%]"
    >
      <div className="flex min-w-0 grow flex-col rounded-2xl bg-well">
        <div className="flex items-center gap-2 px-3.5 pt-3 pb-2.5">
          <span className={`size-3 rounded-full ${LOOKS[stage].dot}`} />
          <h2 className="text-lg">{STAGE_WORDS[stage]}</h2>
          <span className="text-sm font-medium text-muted tabular-nums">{cards.length.toLocaleString()}</span>
        </div>
        <div ref={scroller} className="min-h-0 grow overflow-y-auto px-1.5 [scrollbar-width:thin]">
          {cards.length === 0 && (
            <p className="px-2 text-sm text-muted">{isFiltered ? 'No task here matches.' : LOOKS[stage].purpose}</p>
          )}
          <ul ref={setNodeRef} className="relative" style={{ height: list.getTotalSize() }}>
            {items.map(({ key, index, start }) => {
              const card = cards[index]
              const isTabStop = index === (cursor < 0 ? startIndex : cursor)
              return (
                <li
                  key={key}
                  ref={list.measureElement}
                  data-index={index}
                  data-card={card?.id}
                  aria-posinset={index + 1}
                  aria-setsize={cards.length}
                  className="absolute inset-x-0 pb-1.5"
                  style={{ top: start }}
                >
                  {card ? (
                    <Card
                      {...{ card, index, isTabStop }}
                      {...handling}
                      isCursor={index === cursor}
                      hold={held?.card.id === card.id ? held : undefined}
                    />
                  ) : (
                    <div className="h-25 rounded-xl bg-card/60" />
                  )}
                </li>
              )
            })}
          </ul>
        </div>
      </div>
    </section>
  )
}
