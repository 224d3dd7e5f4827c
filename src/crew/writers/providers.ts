// The three search services, as far as they are used.
import { z } from 'zod'
import type { SearchProvider, SearchResult } from '../../contracts/crew/writers.ts'
import { VibeError } from '../../contracts/errors.ts'
import type { Send } from '../../system/network/fence.ts'
import { FencedOff } from '../../system/network/hosts.ts'
import { readStart } from '../body.ts'

const MAX_REPLY_BYTES = 2_000_000
const MAX_RESULTS = 20

const text = (maxChars: number): z.ZodType<string> =>
  z
    .string()
    .catch('')
    .transform((value) => value.slice(0, maxChars).toWellFormed())
const Hits = z.array(z.object({ title: text(200), url: text(1000), description: text(500), content: text(500) }))

interface Provider {
  name: string
  address?: string
  path: string
  query?: Record<string, string>
  headers(key: string): Record<string, string>
  reply: z.ZodType<z.infer<typeof Hits>>
}

export const PROVIDERS: Record<SearchProvider, Provider> = {
  jina: {
    name: 'Jina',
    address: 'https://s.jina.ai',
    path: '/',
    headers: (key) => ({ authorization: `Bearer ${key}`, 'x-respond-with': 'no-content' }),
    reply: z.object({ data: Hits }).transform(({ data }) => data),
  },
  brave: {
    name: 'Brave',
    address: 'https://api.search.brave.com',
    path: '/res/v1/web/search',
    query: { text_decorations: 'false' },
    headers: (key) => ({ 'x-subscription-token': key }),
    // With no results there is no `web`.
    reply: z
      .object({ type: z.literal('search'), web: z.object({ results: Hits }).nullish() })
      .transform(({ web }) => web?.results ?? []),
  },
  searxng: {
    name: 'SearXNG',
    path: '/search',
    query: { format: 'json' },
    headers: () => ({}),
    reply: z.object({ results: Hits }).transform(({ results }) => results),
  },
}

function troubleOf(provider: SearchProvider, status: number, body: string): string {
  if (provider === 'searxng' && status === 403)
    return 'refused to answer in JSON. Add "json" to search.formats in its settings.yml.'
  if (provider !== 'searxng' && (status === 401 || status === 403 || body.includes('SUBSCRIPTION_TOKEN_INVALID')))
    return 'refused the key. Enter a valid one in the set-up.'
  if (status === 402) return "says that the key's credit is used up."
  if (status === 429) return 'says that its limit of searches is reached. Try again later.'
  return status < 400 ? 'points to another address. Enter that one in the set-up.' : `answered ${status}.`
}

/** No error quotes the service, whose words could hold the key. */
export async function askProvider(
  { provider, url, key = '' }: { provider: SearchProvider; url: string; key?: string },
  words: string,
  signal: AbortSignal,
  send: Send,
): Promise<SearchResult[]> {
  const { name, address, path, query, headers, reply } = PROVIDERS[provider]
  const failure = (what: string): VibeError => new VibeError('refused', `${name} ${what}`)
  const target = new URL(url || address!)
  const start = target.pathname.replace(/\/$/, '')
  target.pathname = start.endsWith(path) ? start : start + path
  target.search = new URLSearchParams({ q: words, ...query }).toString()
  let response: Response, body: string
  try {
    // A redirect would take the key along.
    response = await send(target, {
      headers: { accept: 'application/json', ...headers(key) },
      redirect: 'manual',
      signal,
    })
    body = await readStart(response, MAX_REPLY_BYTES)
  } catch (error) {
    if (error instanceof FencedOff) throw error
    if (signal.aborted && signal.reason?.name !== 'TimeoutError') throw signal.reason
    throw failure(signal.aborted ? 'did not answer in time.' : `could not be reached at ${target.host}.`)
  }
  if (provider === 'jina' && response.status === 422 && body.includes('No search results')) return []
  if (!response.ok) throw failure(troubleOf(provider, response.status, body))
  try {
    const hits = reply.parse(JSON.parse(body)).slice(0, MAX_RESULTS)
    return hits.map(({ content, ...hit }) => ({ ...hit, description: hit.description || content }))
  } catch {
    throw failure('answered with something other than search results. Check the address.')
  }
}
