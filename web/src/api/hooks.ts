import { QueryClient, useMutation, type UseMutationResult, useQuery } from '@tanstack/react-query'
import type { UseQueryOptions, UseQueryResult } from '@tanstack/react-query'
import type { ClientInput, Output, RouteKey } from '../../../src/contracts/api.ts'
import { call, Refusal } from './client.ts'
import { forgetEnded } from './kept.ts'
import { token } from './session.ts'
import { covers, type Stale, staleAfterCall } from './stale.ts'

// The daemon is on this computer, so it answers even when the browser thinks itself offline.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: (count, error) => count < 2 && !(error instanceof Refusal) },
    mutations: { networkMode: 'always' },
  },
})

// What one user read is not shown to the next.
token.subscribe(() => (queries.clear(), forgetEnded()))

/** Reads again what is on the screen: all of it, or the part that is named. */
export function refresh(stale?: Stale[]): Promise<void> {
  return queries.invalidateQueries({
    predicate: ({ queryKey }) => !stale || stale.some((one) => covers(one, queryKey)),
  })
}

export const readingOf = <Key extends RouteKey>(route: Key, input: ClientInput<Key>): UseQueryOptions<Output<Key>> => ({
  queryKey: [route, input],
  queryFn: () => call(route, input),
})

export function useRead<Key extends RouteKey>(
  route: Key,
  input: ClientInput<Key>,
  options: Omit<UseQueryOptions<Output<Key>>, 'queryKey'> = {},
): UseQueryResult<Output<Key>> {
  return useQuery({ ...readingOf(route, input), ...options })
}

/** Calls a route that changes something. It counts as finished once the screen shows the change. */
export function useAct<Key extends RouteKey>(
  route: Key,
  onDone?: (output: Output<Key>) => void,
): UseMutationResult<Output<Key>, Error, ClientInput<Key>> {
  return useMutation({
    mutationFn: (input: ClientInput<Key>) => call(route, input),
    onSuccess: (output, input) => (onDone?.(output), refresh(staleAfterCall(route, input))),
  })
}
