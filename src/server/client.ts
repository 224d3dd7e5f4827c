// Calls the daemon from outside. Of the contracts it imports only types, so that a command starts quickly.
import type { ClientInput, Output, RouteKey } from '../contracts/api.ts'
import { type ErrorKind, errorMessage, VibeError } from '../contracts/errors.ts'
import type { Address } from './address.ts'

export type Client = <Key extends RouteKey>(route: Key, input: ClientInput<Key>) => Promise<Output<Key>>

interface Parts {
  params?: Record<string, string>
  query?: Record<string, unknown>
  body?: unknown
}

const KIND_OF: Record<number, ErrorKind> = {
  400: 'usage',
  401: 'refused',
  403: 'refused',
  404: 'usage',
  409: 'refused',
  413: 'usage',
  429: 'refused',
}

export const clientOf =
  ({ url, token }: Address, isRemote = false): Client =>
  async (route, input) => {
    const { params, query = {}, body } = input as Parts
    const [method, pattern] = route.split(' ') as [string, string]
    const address = new URL(url + pattern.replace(/:(\w+)/g, (_, name) => encodeURIComponent(params![name]!)))
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) address.searchParams.set(name, `${value}`)
    const headers = {
      authorization: `Bearer ${token}`,
      ...(body !== undefined && { 'content-type': 'application/json' }),
    }
    // Only inside TLS may the token pass through a proxy that the environment names.
    const way = { redirect: 'manual', ...(address.protocol === 'http:' && { proxy: false }) } as const
    const response = await fetch(address, { method, headers, body: JSON.stringify(body), ...way }).catch((cause) => {
      const message = isRemote
        ? `${url} does not answer: ${errorMessage(cause)}`
        : 'VibeBox has stopped answering. Its work goes on at its next start.'
      throw new VibeError('failed', message, { cause })
    })
    const { status } = response
    if (isRemote && status === 401)
      throw new VibeError('refused', `${url} does not take VIBEBOX_TOKEN. It may have expired, or been revoked.`)
    if (!response.ok) {
      const said = await response.json().catch(() => undefined)
      const message = said?.message ?? `${url} answered with status ${status}, and not as VibeBox does.`
      throw new VibeError(KIND_OF[status] ?? 'failed', `${message}`)
    }
    return response.headers.get('content-type')?.includes('json') ? response.json() : response.blob()
  }
