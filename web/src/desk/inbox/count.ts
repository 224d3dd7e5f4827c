import { useRead } from '../../api/hooks.ts'

/** How much is in the inbox. */
export function useInboxCount(): number {
  const asks = useRead('GET /api/inbox', {}).data ?? []
  const specs = useRead('GET /api/activity', {}).data?.filter(({ status }) => status === 'spec-ready') ?? []
  const builds = useRead('GET /api/builds', {}).data?.filter(({ status }) => status === 'needs-input') ?? []
  const reviews = useRead('GET /api/reviews', { query: {} }).data ?? []
  return asks.length + specs.length + builds.length + reviews.length
}
