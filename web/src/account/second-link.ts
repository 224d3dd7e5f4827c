import { call } from '../api/client.ts'

/** For a sign-in link that is opened where someone may be signed in. False when nobody is, after all. */
export async function takeSecondLink(code: string): Promise<boolean> {
  const reading = Promise.all([call('GET /api/me', {}), call('POST /auth/offers', { body: { code } })])
  const [me, offer] = await reading.catch(() => [])
  if (!me || !offer) return false
  if (offer.email !== me.email) history.replaceState(null, '', `/join#key=${code}`)
  else {
    // The link is used up, and this browser stays the one device that it is.
    const { token } = await call('POST /sign-in', { body: { code } })
    await fetch('/api/me/sign-out', { method: 'POST', headers: { authorization: `Bearer ${token}` } })
  }
  return true
}
