import { SESSION_PREFIX } from '../../../src/contracts/hosting/account-limits.ts'
import { signal } from '../ui/signal.ts'

const KEY = 'vibebox.token'

/** Kept in local storage, which belongs to this port alone. Null when signed out. */
export const token = signal(localStorage.getItem(KEY))

/** Whether this browser is on the daemon's own computer, as it always is with a plain box. */
export const IS_LOCAL = ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname)

/** Whether the daemon ended the session that this page had. */
export const wasPutOut = signal(false)

/** Why the link that was to sign this browser in did not. */
export const linkProblem = signal('')

// Signing in on one tab signs in the others.
addEventListener('storage', () => token.get() !== localStorage.getItem(KEY) && token.set(localStorage.getItem(KEY)))

export function remember(secret: string): void {
  localStorage.setItem(KEY, secret)
  linkProblem.set('')
  wasPutOut.set(false)
  if (secret !== token.get()) token.set(secret)
}

/** Trades the one-time code in the address for a token, and takes it out of the address. */
export async function signIn(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get('code')
  if (!code) return
  history.replaceState(null, '', location.pathname)
  try {
    const hasSession = token.get()?.startsWith(SESSION_PREFIX)
    if (hasSession && (await (await import('../account/second-link.ts')).takeSecondLink(code))) return
    const headers = { 'content-type': 'application/json' }
    const response = await fetch('/sign-in', { method: 'POST', headers, body: JSON.stringify({ code }) })
    const answer = await response.json()
    if (response.ok) remember(answer.token)
    else linkProblem.set(answer.message)
  } catch {
    linkProblem.set('VibeBox did not answer. Open the link again.')
  }
}

export function signOut(): void {
  localStorage.removeItem(KEY)
  if (token.get()) token.set(null)
}
