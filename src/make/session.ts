import type { Caps } from '../agent/caps.ts'
import { explain } from '../contracts/errors.ts'
import type { RunEvent } from '../contracts/events.ts'
import type { MakeResult } from '../contracts/make.ts'
import { openStore, type Store } from '../store/store.ts'
import type { Settings } from '../system/settings.ts'
import type { User } from './build.ts'
import { prepareMachine } from './doctor/prepare.ts'
import type { Machine } from './machine.ts'
import { stoppedBy } from './result.ts'

/** Who asks, and how they hear of progress: a command, or the daemon for a page. */
export interface Session {
  settings: Settings
  user: User
  caps: Partial<Caps>
  careful?: boolean
  /** For a user who may not set the machine up: what they are told if it needs that. */
  notSetUp?: string
  signal: AbortSignal
  onEvent(event: RunEvent): void
  /** Called once the work is a stored run. What ends before that is only in the result. */
  onRun?(runId: string): void
  /** A store that outlives the work. Its owner follows its events, and `onEvent` hears only the doctor. */
  store?: Store
}

export function readyMachine(
  { settings, careful, notSetUp, user, signal, onEvent }: Session,
  workspace: string,
): Promise<Machine> {
  return prepareMachine({
    settings,
    workspace,
    careful,
    notSetUp,
    signal,
    confirm: user.confirm,
    say: (text) => onEvent({ type: 'note', text }),
  })
}

export type StoreAccess = Pick<Session, 'settings' | 'store' | 'onEvent'>

export async function withStore<T>(session: StoreAccess, work: (store: Store) => Promise<T>): Promise<T> {
  if (session.store) return work(session.store)
  await using store = await openStore(session.settings)
  store.subscribe(({ event }) => session.onEvent(event))
  return await work(store)
}

/** Whatever happens, the caller gets a result of the one shape. */
export const answering = (work: () => Promise<MakeResult>): Promise<MakeResult> =>
  work().catch((error) => stoppedBy(explain(error)))
