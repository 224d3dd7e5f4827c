// Calls to an address that a user or a model gave. Unless the work is fenced, these check nothing and load nothing.
import type { Settings } from '../settings.ts'
import { addressesIn, addressOf, FencedOff } from './hosts.ts'
import type { Address } from './relay.ts'

export type Fence = Pick<Settings, 'env' | 'isFenced'>
export type Send = (url: string | URL, init?: BunFetchRequestInit) => Promise<Response>

const outside = (): Promise<typeof import('./outside.ts')> => import('./outside.ts')

/** `fetch`, which for fenced work throws `FencedOff` in place of reaching an internal address. */
export const fetchFor = ({ env, isFenced }: Fence): Send =>
  isFenced ? async (url, init) => (await outside()).fetchOutside(env, url, init) : (url, init) => fetch(url, init)

/** What to connect to in the host's place. Certificates must still be checked against its name. */
export const hostFor = async ({ env, isFenced }: Fence, address: Address): Promise<string> =>
  isFenced ? (await (await outside()).resolveOutside(env, address))[0]! : address.host

/** For saving. A name that does not resolve yet passes, since each use is checked again. */
export async function checkAddress(fence: Fence, address: string | Address): Promise<void> {
  await hostFor(fence, typeof address === 'string' ? addressOf(new URL(address)) : address).catch((error) => {
    if (error instanceof FencedOff) throw error
  })
}

/** For saving a list of Hosts. One that starts with a star names no address yet. */
export async function checkHosts(fence: Fence, rules: string[]): Promise<void> {
  await Promise.all(rules.flatMap(addressesIn).map((address) => checkAddress(fence, address)))
}
