import { NotFound } from '../../contracts/errors.ts'
import { SESSION_DAYS, SESSION_PREFIX } from '../../contracts/hosting/account-limits.ts'
import type { Session } from '../../contracts/hosting/accounts.ts'
import type { Caller } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { newId, now } from '../../store/store.ts'
import { dropCodes, findCode, spendCode } from './codes.ts'
import { type Device, describeDevice } from './device.ts'
import { DAY_MINUTES, inMinutes, mint } from './secrets.ts'

const MAX_SESSIONS = 100

export const sessionEnd = (): string => inMinutes(SESSION_DAYS * DAY_MINUTES)

const live = (db: Db, userId: string) =>
  db.selectFrom('sessions').where('user_id', '=', userId).where('expires_at', '>', now()).orderBy('updated_at', 'desc')

/** Drops those that have run out and, past the most that a user may have, those unused the longest. */
export async function trimSessions(db: Db, userId: string): Promise<void> {
  const kept = live(db, userId).select('id').limit(MAX_SESSIONS)
  await db.deleteFrom('sessions').where('user_id', '=', userId).where('id', 'not in', kept).execute()
}

/** For a link, so that it is spent in the same transaction. A password's session is better-auth's work. */
export async function startSession(tx: Db, userId: string, device: Device): Promise<string> {
  const { secret, digest } = mint(SESSION_PREFIX)
  const times = { expires_at: sessionEnd(), created_at: now(), updated_at: now() }
  await tx
    .insertInto('sessions')
    .values({ id: newId(), user_id: userId, digest, ...device, ...times })
    .execute()
  await trimSessions(tx, userId)
  return secret
}

export async function pair(db: Db, code: string, device: Device): Promise<{ token: string }> {
  const found = await findCode(db, code, ['pairing'])
  return db.transaction().execute(async (tx) => {
    await spendCode(tx, found)
    return { token: await startSession(tx, found.user_id, device) }
  })
}

export async function listSessions(db: Db, { userId, credentialId }: Caller): Promise<Session[]> {
  return (await live(db, userId).selectAll().execute()).map((row) => ({
    id: row.id,
    device: describeDevice(row.agent),
    address: row.address,
    createdAt: row.created_at,
    usedAt: row.updated_at,
    isCurrent: row.id === credentialId,
  }))
}

/** Pairing links go too, or a device could keep one as its way back in. */
export async function endSession(db: Db, userId: string, id: string): Promise<void> {
  await db
    .deleteFrom('sessions')
    .where((row) => row.and({ id, user_id: userId }))
    .returning('id')
    .executeTakeFirstOrThrow(() => new NotFound('That device is not signed in.'))
  await dropCodes(db, userId, ['pairing'])
}

export async function endSessions(tx: Db, userId: string, except = ''): Promise<void> {
  await tx.deleteFrom('sessions').where('user_id', '=', userId).where('id', '!=', except).execute()
  await dropCodes(tx, userId, ['pairing'])
}
