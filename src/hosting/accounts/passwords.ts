import { isAPIError } from 'better-auth/api'
import { Forbidden, NotSignedIn, refusal } from '../../contracts/errors.ts'
import { SESSION_PREFIX } from '../../contracts/hosting/account-limits.ts'
import type { Caller } from '../../contracts/hosting/caller.ts'
import type { Hosting } from '../hosting.ts'
import { attempt } from './attempts.ts'
import { openAuth, SESSION_HEADER } from './auth.ts'
import { dropCodes } from './codes.ts'
import type { Device } from './device.ts'
import { openGate } from './gate.ts'
import { mint } from './secrets.ts'
import { endSessions, trimSessions } from './sessions.ts'
import { findUser } from './users.ts'

const on =
  (code: string, denied: Error) =>
  (error: unknown): never => {
    throw isAPIError(error) && error.body?.code === code ? denied : error
  }

export async function signIn(
  hosting: Hosting,
  body: { email: string; password: string },
  { address, agent }: Device,
): Promise<{ token: string }> {
  const { db } = hosting.store
  const { api } = await hosting.use(openAuth)
  const { secret, digest } = mint(SESSION_PREFIX)
  const headers = { [SESSION_HEADER]: JSON.stringify({ token: digest, ipAddress: address, userAgent: agent }) }
  const wrong = new NotSignedIn('The email address or the password is wrong.')
  const logins = db.selectFrom('logins').innerJoin('users', 'users.id', 'logins.user_id')
  const before = await logins.select('password').where('email', '=', body.email).executeTakeFirst()
  const { user } = await attempt(db, body.email, address, () =>
    api.signInEmail({ body, headers }).catch(on('INVALID_EMAIL_OR_PASSWORD', wrong)),
  )
  // A new password may have come while the old one was checked. As an update, this waits for one that is being stored.
  const login = db.updateTable('logins').set({ user_id: user.id }).where('user_id', '=', user.id)
  if ((await login.returning('password').executeTakeFirst())?.password !== before?.password) {
    await db.deleteFrom('sessions').where('digest', '=', digest).execute()
    throw wrong
  }
  if ((await findUser(db, user.id))?.disabled_at) {
    await endSessions(db, user.id)
    throw new Forbidden('This account is disabled. Ask whoever runs this VibeBox.')
  }
  await trimSessions(db, user.id)
  return { token: secret }
}

export async function changePassword(
  hosting: Hosting,
  { userId, credentialId = '' }: Caller,
  { current, password }: { current: string; password: string },
  { address }: Device,
): Promise<void> {
  const { db } = hosting.store
  const [{ api }, gate] = await Promise.all([hosting.use(openAuth), hosting.use(openGate)])
  gate.countTry(address)
  const { email, digest } = await db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.user_id')
    .select(['email', 'digest'])
    .where('sessions.id', '=', credentialId)
    .executeTakeFirstOrThrow(() => refusal('There is no password to change here. To set one: vibebox owner'))
  const body = { currentPassword: current, newPassword: password }
  await attempt(db, email, address, () =>
    api
      .changePassword({ body, headers: { authorization: `Bearer ${digest}` } })
      .catch(on('INVALID_PASSWORD', new Forbidden('Your current password is wrong.'))),
  )
  await endSessions(db, userId, credentialId)
  await dropCodes(db, userId, ['reset'])
}
