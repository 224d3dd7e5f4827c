// Whose work is being done, for usage and the audit log. It decides nothing about access.
import { AsyncLocalStorage } from 'node:async_hooks'
import { type Caller, OPERATOR } from '../contracts/hosting/caller.ts'

const current = new AsyncLocalStorage<Caller | undefined>()

/** Undefined in work that nobody asked for, such as a monitor's. */
export const actor = (): Caller | undefined => current.getStore()

/** Whatever starts background work must call this too, or that work is taken for the work of whoever woke it. */
export const actingAs = <T>(caller: Caller | undefined, work: () => T): T => current.run(caller, work)

/** For stored work that knows only its user. */
export const actingFor = <T>(userId: string | null | undefined, work: () => T): T =>
  actingAs(userId ? { userId, via: userId === OPERATOR ? 'machine' : 'session' } : undefined, work)
