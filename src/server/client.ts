// Calls the daemon from outside. Of the contracts it imports only types, so that a command starts quickly.
import type { ClientInput, Output, RouteKey } from '../contracts/api.ts'
import { type ErrorKind, VibeError } from '../contracts/errors.ts'
import type { Address } from './address.ts'

export type Client = <Key extends RouteKey>(route: Key, input: ClientInput<Key>) => Promise<Output<Key>>

interface Parts {
  params?: Record<string, string>
  query?: Record<string, unknown>
  body?: unknown
}

const KIND_OF: Record<number, ErrorKind> = { 400: 'usage', 404: 'usage', 409: 'refused', 413: 'usage' }

export const clientOf =
  ({ url, token }: Address): Client =>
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
    // Through a proxy that the environment names, the token would leave this machine.
    const response = await fetch(address, { method, headers, body: JSON.stringify(body), proxy: false }).catch(
      (cause) => {
        throw new VibeError('failed', 'VibeBox has stopped answering. Its work goes on at its next start.', { cause })
      },
    )
    if (!response.ok) {
      const { message } = await response.json()
      throw new VibeError(KIND_OF[response.status] ?? 'failed', message)
    }
    return response.headers.get('content-type')?.includes('json') ? response.json() : response.blob()
  }
