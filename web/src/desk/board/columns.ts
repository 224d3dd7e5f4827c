// A column is as long as its total, and has gaps where its cards are not loaded.
import { keepPreviousData, useQueries, type UseQueryResult } from '@tanstack/react-query'
import { useReducer } from 'react'
import type { Board } from '../../../../src/contracts/api-desk.ts'
import type { Stage, TaskCard } from '../../../../src/contracts/tasks.ts'
import { readingOf, useRead } from '../../api/hooks.ts'

export const STAGES: Stage[] = ['todo', 'spec', 'doing', 'review', 'done']

export type Columns = Record<Stage, (TaskCard | undefined)[]>

export interface Place {
  stage: Stage
  index: number
}

export interface Move extends Place {
  card: TaskCard
}

const columnsOf = (cardsIn: (stage: Stage) => Columns[Stage]): Columns =>
  Object.fromEntries(STAGES.map((stage) => [stage, cardsIn(stage)])) as Columns

export function placeOf(columns: Columns, id: string | undefined): Place | undefined {
  const places = STAGES.map((stage) => ({ stage, index: columns[stage].findIndex((card) => card && card.id === id) }))
  return places.find(({ index }) => index >= 0)
}

export const withMove = (columns: Columns, { card, stage, index }: Move): Columns =>
  columnsOf((one) => {
    const others = columns[one].filter((other) => other?.id !== card.id)
    return one === stage ? others.toSpliced(index, 0, card) : others
  })

interface Page {
  stage: Stage
  offset: number
  cards?: TaskCard[]
}

/** Pages are read at different moments, so a card that moved meanwhile can be in two. The first one counts. */
function assemble(board: Board | undefined, later: Page[]): Columns {
  const totalOf = (stage: Stage): number => board?.columns.find((column) => column.stage === stage)?.total ?? 0
  const columns = columnsOf((stage) => Array.from({ length: totalOf(stage) }))
  const first = board?.columns.map((column) => ({ ...column, offset: 0 })) ?? []
  const seen = new Set<string>()
  for (const { stage, offset, cards = [] } of [...first, ...later])
    for (const [index, card] of cards.entries()) {
      if (!seen.has(card.id) && offset + index < columns[stage].length) columns[stage][offset + index] = card
      seen.add(card.id)
    }
  return columns
}

/** The first and the last card of a column that are in sight. */
export type Sight = Partial<Record<Stage, number[]>>

interface Loading {
  query: UseQueryResult<Board>
  columns: Columns
  /** Why some cards are missing. */
  error: Error | null
  onSight(sight: Sight): void
}

/** Only the pages in sight are read, and read again after a change, however far the user has scrolled. */
export function useColumns(id: string, search: string): Loading {
  const params = { id }
  const query = useRead(
    'GET /api/projects/:id/board',
    { params, query: { search } },
    { placeholderData: keepPreviousData },
  )
  const [sight, onSight] = useReducer((old: Sight, part: Sight) => ({ ...old, ...part }), {})
  const wanted = (query.data?.columns ?? []).flatMap(({ stage, total, cards: { length } }) => {
    const offsets = new Set(sight[stage]?.map((index) => index - (index % length)))
    return [...offsets].filter((offset) => offset > 0 && offset < total).map((offset) => ({ stage, offset }))
  })
  const pages = useQueries({
    queries: wanted.map((page) => ({
      ...readingOf('GET /api/projects/:id/tasks', { params, query: { search, ...page } }),
      gcTime: 10_000,
    })),
  })
  const later = wanted.map((page, index) => ({ ...page, cards: pages[index]!.data }))
  return {
    query,
    columns: assemble(query.data, later),
    error: pages.find(({ error }) => error)?.error ?? null,
    onSight,
  }
}
