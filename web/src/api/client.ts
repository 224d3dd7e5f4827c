import type { ClientInput, Output, RouteKey } from '../../../src/contracts/api.ts'
import { IS_LOCAL, signOut, token, wasPutOut } from './session.ts'

/** The daemon answered, and said no. Any other error means that it did not answer. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message)
  }
}

const NO_ANSWER = IS_LOCAL
  ? 'VibeBox is not answering. Start it again, then try once more.'
  : 'VibeBox cannot be reached. Check your connection, then try once more.'

interface Input {
  params?: Record<string, string>
  query?: Record<string, string | number | undefined>
  body?: unknown
}

export async function call<Key extends RouteKey>(route: Key, input: ClientInput<Key>): Promise<Output<Key>> {
  const { params = {}, query = {}, body } = input as Input
  const [method, pattern] = route.split(' ') as [string, string]
  const path = pattern.replace(/:(\w+)/g, (_, name) => encodeURIComponent(params[name]!))
  const secret = token.get()
  const headers = new Headers({ authorization: `Bearer ${secret}` })
  if (body) headers.set('content-type', 'application/json')
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]))
  const address = given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) }).catch((cause) => {
    throw new Error(NO_ANSWER, { cause })
  })
  // Not for a wrong password, nor for a call that set out before this browser signed in again.
  if (response.status === 401 && path.startsWith('/api/') && secret === token.get()) {
    if (secret) wasPutOut.set(true)
    signOut()
  }
  const isJson = response.headers.get('content-type')?.startsWith('application/json')
  // The daemon's failures are JSON. Any other is a proxy's, which answered in its place.
  if (!response.ok && !isJson)
    throw response.status < 500
      ? new Refusal(`Something between you and VibeBox refused this, with status ${response.status}.`, response.status)
      : new Error(NO_ANSWER)
  if (!response.ok) throw new Refusal((await response.json()).message, response.status)
  return (isJson ? response.json() : response.blob()) as Promise<Output<Key>>
}
