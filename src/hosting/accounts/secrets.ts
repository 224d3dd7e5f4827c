import { randomBytes } from 'node:crypto'

/** Secrets are random and long, so a fast hash is enough. Only this is stored. */
export const digestOf = (secret: string): string => Bun.CryptoHasher.hash('sha256', secret, 'hex')

/** A prefix tells its kind, to VibeBox and to programs that look for leaked keys. */
export function mint(prefix = ''): { secret: string; digest: string } {
  const secret = prefix + randomBytes(32).toString('base64url')
  return { secret, digest: digestOf(secret) }
}

export const DAY_MINUTES = 24 * 60

export const inMinutes = (minutes: number): string => new Date(Date.now() + minutes * 60_000).toISOString()
