import type { HandlerInput, Output, RouteKey } from '../contracts/api.ts'
import type { Caller } from '../contracts/hosting/caller.ts'

export interface ServedFile {
  name: string
  content: Blob
}

type Answer<Value> = Value extends Blob ? ServedFile : Value extends Record<string, never> ? void : Value

export type Handlers<Keys extends RouteKey = RouteKey> = {
  [Key in Keys]: (input: HandlerInput<Key> & { caller: Caller }) => Promise<Answer<Output<Key>>>
}
