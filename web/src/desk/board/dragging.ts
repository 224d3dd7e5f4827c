// dnd-kit senses the drag and scrolls. Where the card lands is worked out here, since most cards are not on the page.
import { type CollisionDetection, type DndContextProps, KeyboardSensor, MouseSensor, TouchSensor } from '@dnd-kit/core'
import { useSensor, useSensors } from '@dnd-kit/core'
import { useMemo, useState } from 'react'
import type { Stage, TaskCard } from '../../../../src/contracts/tasks.ts'
import { useStable } from '../../ui/stable.ts'
import { type Columns, type Move, placeOf, STAGES } from './columns.ts'
import { STEPS } from './keys.ts'
import type { Mover } from './moving.ts'

export interface Held extends Move {
  isByKeys: boolean
}

const MOUSE = { activationConstraint: { distance: 5 } }
// A finger that moves at once scrolls.
const TOUCH = { activationConstraint: { delay: 250, tolerance: 8 } }
const CODES = { start: ['Space'], end: ['Space', 'Enter'], cancel: ['Escape', 'Tab'] }
const silent = (): undefined => undefined
const ACCESSIBILITY = {
  restoreFocus: false,
  // The board says where the card is.
  announcements: { onDragStart: silent, onDragOver: silent, onDragEnd: silent, onDragCancel: silent },
  screenReaderInstructions: { draggable: 'Space picks the card up, the arrows move it, and Space puts it down.' },
}

/** A column's whole height counts, though what dnd-kit knows of is the list inside it, which it can scroll. */
const underPointer: CollisionDetection = ({ droppableContainers, pointerCoordinates: pointer }) =>
  droppableContainers.flatMap(({ id, node }) => {
    const box = node.current?.closest('section')!.getBoundingClientRect()
    const isOver = box && pointer && pointer.x >= box.left && pointer.x < box.right && pointer.y >= box.top
    return isOver ? [{ id, data: pointer }] : []
  })

/** Below the last other card whose middle is above the pointer. */
function indexAt({ card, ...held }: Held, stage: Stage, y: number): number {
  const slots = [...document.querySelectorAll<HTMLElement>(`[data-stage="${stage}"] [data-index]`)]
  const above = slots.findLast((slot) => {
    const { top, height } = slot.getBoundingClientRect()
    return slot.dataset.card !== card.id && top + height / 2 < y
  })
  const index = Number(above?.dataset.index ?? -1)
  return held.stage === stage && held.index < index ? index : index + 1
}

function stepped(held: Held, [across, down]: [number, number], columns: Columns): Held {
  const stage = STAGES[STAGES.indexOf(held.stage) + across] ?? held.stage
  const last = columns[stage].filter((card) => card?.id !== held.card.id).length
  return { ...held, stage, index: Math.max(0, Math.min(held.index + down, last)) }
}

export function useDragging(columns: Columns, move: Mover): [Held | undefined, DndContextProps] {
  const [held, setHeld] = useState<Held>()
  const coordinateGetter = useStable((event: KeyboardEvent): undefined => {
    const step = STEPS[event.key]
    if (!step) return
    event.preventDefault()
    setHeld((old) => old && stepped(old, step, columns))
  })
  const keyboard = useMemo(() => ({ keyboardCodes: CODES, coordinateGetter }), [coordinateGetter])
  const sensors = useSensors(
    useSensor(MouseSensor, MOUSE),
    useSensor(TouchSensor, TOUCH),
    useSensor(KeyboardSensor, keyboard),
  )
  return [
    held,
    {
      sensors,
      accessibility: ACCESSIBILITY,
      collisionDetection: underPointer,
      // The card itself changes place, which is no reason to scroll.
      autoScroll: { layoutShiftCompensation: false, acceleration: 5, threshold: { x: 0.1, y: 0.12 } },
      onDragStart({ active, activatorEvent }) {
        const card = active.data.current as TaskCard
        setHeld({ card, ...placeOf(columns, card.id)!, isByKeys: activatorEvent instanceof KeyboardEvent })
      },
      onDragMove({ collisions }) {
        const [hit] = collisions ?? []
        if (!held || !hit) return
        const [stage, index] = [hit.id as Stage, indexAt(held, hit.id as Stage, hit.data!.y)]
        if (stage !== held.stage || index !== held.index) setHeld({ ...held, stage, index })
      },
      onDragEnd({ over }) {
        setHeld(undefined)
        if (held && (held.isByKeys || over)) void move(held)
      },
      onDragCancel: () => setHeld(undefined),
    },
  ]
}
