import { useDraggable } from '@dnd-kit/core'
import { ArrowLeft, ArrowRight, ArrowUpToLine, Ellipsis, Pencil } from 'lucide-react'
import { memo, type ReactNode, useLayoutEffect } from 'react'
import { Link } from 'wouter'
import type { TaskCard } from '../../../../src/contracts/tasks.ts'
import { Menu } from '../../ui/menu.tsx'
import { useCan } from '../../ui/needs.tsx'
import { STAGE_WORDS } from '../status.tsx'
import { STAGES } from './columns.ts'
import type { Held } from './dragging.ts'
import { FACE, Face } from './face.tsx'
import type { Mover } from './moving.ts'

export interface Handling {
  onFocus(id: string): void
  /** Gives a card the focus, and scrolls to it. */
  reveal(id: string): void
  onEdit(id: string): void
  move: Mover
}

interface CardProps extends Handling {
  card: TaskCard
  index: number
  isCursor: boolean
  hold?: Held
  /** Tab stops at one card of a column, and the arrows reach the others. */
  isTabStop: boolean
}

function CardMenu({ card, index, isTabStop, move, onEdit, reveal }: CardProps): ReactNode {
  // Only a merge leads to Done.
  const moves = STAGES.filter((stage) => (stage === card.stage ? index > 0 : stage !== 'done')).map((stage) => ({
    label: `Move to ${stage === card.stage ? 'the top' : STAGE_WORDS[stage]}`,
    icon: [ArrowLeft, ArrowUpToLine, ArrowRight][Math.sign(STAGES.indexOf(stage) - STAGES.indexOf(card.stage)) + 1]!,
    onSelect: () => (move({ card, stage, index: 0 }), setTimeout(reveal, 0, card.id)),
  }))
  return (
    <Menu
      label={`Menu of #${card.number}`}
      items={[{ label: 'Edit', icon: Pencil, onSelect: () => onEdit(card.id) }, ...moves]}
      trigger={
        <button
          type="button"
          tabIndex={isTabStop ? 0 : -1}
          className="absolute top-1 right-1 grid size-8 place-items-center rounded-lg text-muted opacity-0 -outline-offset-2 group-focus-within:opacity-100 group-hover:opacity-100 hover:bg-ink/7 aria-expanded:opacity-100 pointer-coarse:opacity-100"
        >
          <Ellipsis size={16} />
        </button>
      }
    />
  )
}

export const Card = memo((props: CardProps): ReactNode => {
  const { card, index, isCursor, hold, isTabStop, onFocus } = props
  const canMove = useCan()('member')
  const { node, setNodeRef, listeners, attributes } = useDraggable({ id: card.id, data: card, disabled: !canMove })
  const isByKeys = hold?.isByKeys
  // In another column it is another element, which takes over the focus.
  useLayoutEffect(() => {
    if (isCursor && document.activeElement?.matches('body, h1')) node.current?.focus({ preventScroll: true })
    if (isByKeys) node.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [isCursor, isByKeys, index, node])
  const look = !hold
    ? 'border-line shadow-xs hover:border-edge'
    : isByKeys
      ? 'border-ink bg-tool-soft shadow-card'
      : 'border-dashed border-edge bg-tool-soft outline-none *:invisible'
  return (
    <div className="group relative">
      <Link
        ref={setNodeRef}
        href={`/desk/tasks/${card.id}`}
        draggable={false}
        tabIndex={isTabStop ? 0 : -1}
        aria-describedby={canMove ? attributes['aria-describedby'] : undefined}
        onFocus={() => onFocus(card.id)}
        className={`${FACE} touch-manipulation scroll-m-8 -outline-offset-1 select-none [-webkit-touch-callout:none] focus-visible:outline-2 ${look}`}
        {...listeners}
      >
        <Face card={card} />
      </Link>
      {!hold && canMove && <CardMenu {...props} />}
    </div>
  )
})
