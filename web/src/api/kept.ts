// What a session keeps in this browser. No other session can read it, and it goes when the session does.
import { token } from './session.ts'

const START = 'vibebox.kept.'

/** The end of a token tells sessions apart, and opens nothing. */
const ownStart = (): string => `${START}${token.get()?.slice(-8)}.`

export const kept = <T>(name: string): T | undefined =>
  JSON.parse(localStorage.getItem(ownStart() + name) ?? 'null') ?? undefined

export function keep(name: string, value: unknown): void {
  if (value === undefined) localStorage.removeItem(ownStart() + name)
  else if (token.get()) localStorage.setItem(ownStart() + name, JSON.stringify(value))
}

async function silence(): Promise<void> {
  const worker = await navigator.serviceWorker?.getRegistration('/phone')
  for (const shown of (await worker?.getNotifications?.()) ?? []) shown.close()
  await (await worker?.pushManager?.getSubscription())?.unsubscribe()
}

export function forgetEnded(): void {
  const ended = Object.keys(localStorage).filter((key) => key.startsWith(START) && !key.startsWith(ownStart()))
  for (const key of ended) localStorage.removeItem(key)
  if (ended.length > 0) silence().catch(() => {})
}
