import { DndContext, DragOverlay } from '@dnd-kit/core'
import { type ReactNode, useEffect, useState } from 'react'
import { flushSync } from 'react-dom'
import type { Stage } from '../../../../src/contracts/tasks.ts'
import { compact } from '../../ui/format.ts'
import { useCan } from '../../ui/needs.tsx'
import { useSignal } from '../../ui/signal.ts'
import { useStable } from '../../ui/stable.ts'
import { STAGE_WORDS } from '../status.tsx'
import { type Bookmark, bookmarkOf } from './bookmark.ts'
import { Column } from './column.tsx'
import { type Columns, placeOf, type Sight, STAGES, withMove } from './columns.ts'
import { useDragging } from './dragging.ts'
import { FACE, Face } from './face.tsx'
import { STEPS, useKeys } from './keys.ts'
import { useMoves } from './moving.ts'

/** The card that a step leads to: sideways, the one that is as far down the screen, past any empty column. */
function neighbour(columns: Columns, { cursor, tops }: Bookmark, [across, down]: [number, number]): string | undefined {
  const from = placeOf(columns, cursor.get())
  const filled = STAGES.filter((stage) => columns[stage].length > 0)
  const stage = filled[from ? filled.indexOf(from.stage) + across : 0]
  if (!stage) return undefined
  const [cards, top] = [columns[stage], tops.get(stage) ?? 0]
  const index = from ? from.index + down + top - (tops.get(from.stage) ?? 0) : top
  return cards[Math.max(0, Math.min(index, cards.length - 1))]?.id
}

const jumpTo = (stage: Stage): void =>
  document.querySelector(`[data-stage="${stage}"]`)!.scrollIntoView({ inline: 'center', block: 'nearest' })

/** A phone shows one column at a time, starting where the user was, or else with the first that has cards. */
function Jumps({ columns, cursor, isFiltered }: { columns: Columns; cursor?: string; isFiltered: boolean }): ReactNode {
  const filled = STAGES.find((stage) => columns[stage].length > 0)
  const [left] = useState(placeOf(columns, cursor)?.stage)
  const [atFirst] = useState(filled)
  // What a search finds comes a moment later.
  const start = left ?? (isFiltered ? filled : atFirst)
  useEffect(() => void (start && jumpTo(start)), [start])
  return (
    <div role="group" aria-label="Go to a column" className="-my-2 flex justify-between sm:hidden">
      {STAGES.map((stage) => (
        <button
          key={stage}
          type="button"
          className="min-h-10 rounded-lg px-1 text-sm font-semibold whitespace-nowrap"
          onClick={() => jumpTo(stage)}
        >
          {STAGE_WORDS[stage]} <span className="font-medium text-muted">{compact(columns[stage].length)}</span>
        </button>
      ))}
    </div>
  )
}

interface LanesProps {
  stored: Columns
  isFiltered: boolean
  /** Differs for each project and search. */
  name: string
  onSight(sight: Sight): void
  onEdit(id: string): void
}

export function Lanes({ stored, isFiltered, name, onSight, onEdit }: LanesProps): ReactNode {
  const can = useCan()
  const [moved, move] = useMoves(stored)
  const [held, dragging] = useDragging(moved, move)
  const [bookmark] = useState(() => bookmarkOf(name))
  const [cursor, onFocus] = [useSignal(bookmark.cursor), bookmark.cursor.set]
  const columns = held ? withMove(moved, held) : moved

  const reveal = useStable((id: string | undefined) => {
    flushSync(() => onFocus(id))
    const link = document.querySelector<HTMLElement>(`[data-card="${id}"] a`)
    link?.focus({ preventScroll: true })
    link?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  })
  const go = (step: [number, number]): void => reveal(neighbour(columns, bookmark, step) ?? cursor)
  const steps = Object.fromEntries(Object.entries(STEPS).map(([key, step]) => [key, () => go(step)]))
  useKeys(held ? {} : { ...steps, e: () => cursor && can('member') && onEdit(cursor) })

  return (
    <DndContext {...dragging}>
      <Jumps {...{ columns, cursor, isFiltered }} />
      <div
        className={`relative -mx-4 flex min-h-64 grow overflow-x-auto px-3 sm:-mx-5 sm:px-4 ${held ? '' : 'max-sm:snap-x max-sm:snap-mandatory'}`}
      >
        {STAGES.map((stage) => (
          <Column
            key={stage}
            cards={columns[stage]}
            {...{ stage, isFiltered, bookmark, onSight, held, onFocus, reveal, onEdit, move }}
            cursorId={cursor}
          />
        ))}
      </div>
      <p aria-live="assertive" className="sr-only">
        {held && `Holding #${held.card.number}: ${STAGE_WORDS[held.stage]}, place ${held.index + 1}.`}
      </p>
      <DragOverlay dropAnimation={null}>
        {held && !held.isByKeys && (
          <div className={`${FACE} rotate-2 cursor-grabbing border-outline shadow-card`}>
            <Face card={held.card} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  )
}
