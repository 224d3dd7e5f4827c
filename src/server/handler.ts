import type { HandlerInput, Output, RouteKey } from '../contracts/api.ts'
import type { Caller } from '../contracts/hosting/caller.ts'

export interface ServedFile {
  name: string
  content: Pick<Blob, 'size' | 'type' | 'stream'>
}

interface Asker {
  caller: Caller
  /** Behind a trusted proxy, the address that it names. */
  ip: string
  headers: { 'user-agent'?: string }
}

type Answer<Value> = Value extends Blob ? ServedFile : Value extends Record<string, never> ? void : Value

export type Handlers<Keys extends RouteKey = RouteKey> = {
  [Key in Keys]: (input: HandlerInput<Key> & Asker) => Promise<Answer<Output<Key>>>
}
