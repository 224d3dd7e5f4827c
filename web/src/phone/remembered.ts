// What the app shows with no network: the projects, and the conversation that was last open.
import { dehydrate, type DehydratedState, hydrate, type InfiniteData, type Query } from '@tanstack/react-query'
import type { RouteKey } from '../../../src/contracts/api.ts'
import { Refusal } from '../api/client.ts'
import { queries } from '../api/hooks.ts'
import { keep, kept } from '../api/kept.ts'

const GATHER_MS = 500
/** The browser's few megabytes must have room for messages that wait. */
const MAX_CHARS = 1_000_000
const ALWAYS: RouteKey[] = ['GET /api/me', 'GET /api/memberships', 'GET /api/crew']
const OF_PROJECT: RouteKey[] = ['GET /api/projects/:id/overview', 'GET /api/projects/:id/chat', 'GET /api/reviews']

export const lastProject = (): string | undefined => kept('project')

function isWanted({ queryKey: [route], queryHash, state }: Query, projectId = 'none'): boolean {
  if (state.data === undefined || (state.error instanceof Refusal && state.error.status < 500)) return false
  return ALWAYS.includes(route as RouteKey) || (OF_PROJECT.includes(route as RouteKey) && queryHash.includes(projectId))
}

function firstPage<T>(data: T): T {
  const { pages, pageParams } = data as Partial<InfiniteData<unknown>>
  return pages ? ({ pages: pages.slice(0, 1), pageParams: pageParams!.slice(0, 1) } as T) : data
}

function store(): void {
  const projectId = lastProject()
  const { queries: found } = dehydrate(queries, {
    shouldDehydrateQuery: (query) => isWanted(query, projectId),
    serializeData: firstPage,
  })
  let room = MAX_CHARS
  const fitting = found
    .map((query) => ({ ...query, state: { ...query.state, status: 'success', error: null, fetchFailureReason: null } }))
    .map((query) => ({ query, size: JSON.stringify(query).length }))
    .toSorted((a, b) => a.size - b.size)
    .flatMap(({ query, size }) => ((room -= size) < 0 ? [] : [query]))
  keep('readings', { queries: fitting, mutations: [] })
}

export const recall = (): void => hydrate(queries, kept<DehydratedState>('readings') ?? {})

/** Returns the function that stops it. */
export function remember(): () => void {
  let timer: number | undefined
  const storeNow = (): void => void (timer && (clearTimeout(timer), (timer = undefined), store()))
  const unsubscribe = queries.getQueryCache().subscribe(({ type, query }) => {
    if (type === 'updated' && [...ALWAYS, ...OF_PROJECT].includes(query.queryKey[0]))
      timer ??= setTimeout(storeNow, GATHER_MS)
  })
  // A phone may end a hidden app without warning.
  document.addEventListener('visibilitychange', storeNow)
  return () => (unsubscribe(), clearTimeout(timer), document.removeEventListener('visibilitychange', storeNow))
}
