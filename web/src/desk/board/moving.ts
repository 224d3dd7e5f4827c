import { useState } from 'react'
import { call } from '../../api/client.ts'
import { refresh } from '../../api/hooks.ts'
import { TASKS } from '../../api/stale.ts'
import { useStable } from '../../ui/stable.ts'
import { toast } from '../../ui/toasts.tsx'
import { STAGE_WORDS } from '../status.tsx'
import { type Columns, type Move, placeOf, withMove } from './columns.ts'

export type Mover = (move: Move) => Promise<void>

/** A card shows in its new place at once, and goes back if the daemon refuses. */
export function useMoves(stored: Columns): [Columns, Mover] {
  const [pending, setPending] = useState<Move[]>([])
  const columns = pending.reduce(withMove, stored)

  async function move(wanted: Move): Promise<void> {
    const { card, stage, index } = wanted
    const from = placeOf(columns, card.id)
    if (from?.stage === stage && from.index === index) return
    const following = withMove(columns, wanted)[stage].slice(index + 1, index + 2)
    if (following.includes(undefined)) return toast('That part of the column is still loading. Try again.')
    setPending((old) => [...old, wanted])
    const body = { stage, before: following[0]?.id ?? null }
    await call('POST /api/tasks/:id/move', { params: { id: card.id }, body }).catch((error) =>
      toast(`#${card.number} cannot move to ${STAGE_WORDS[stage]}. ${error.message}`),
    )
    await refresh(TASKS)
    setPending((old) => old.filter((one) => one !== wanted))
  }

  return [columns, useStable(move)]
}
