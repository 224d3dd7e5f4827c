import type { Stage } from '../../../../src/contracts/tasks.ts'
import { type Signal, signal } from '../../ui/signal.ts'

/** Where the user was on a board, for when they come back from a card. */
export interface Bookmark {
  name: string
  /** The card that last had the focus. */
  cursor: Signal<string | undefined>
  /** The index of each column's first card in sight. */
  tops: Map<Stage, number>
}

let latest: Bookmark | undefined

export function bookmarkOf(name: string): Bookmark {
  if (latest?.name !== name) latest = { name, cursor: signal<string | undefined>(undefined), tops: new Map() }
  return latest
}
