// What a one-time link lets someone do who is not signed in.
import { hashPassword } from 'better-auth/crypto'
import { refusal } from '../../contracts/errors.ts'
import type { NewAccount, Offer } from '../../contracts/hosting/accounts.ts'
import { OPERATOR, OPERATOR_NAME } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { lockProject, setMember } from '../../store/members.ts'
import { newId, now } from '../../store/store.ts'
import { dropCodes, findCode, spendCode, spent } from './codes.ts'
import type { Device } from './device.ts'
import { destinationOf } from './invitations.ts'
import { endSessions, startSession } from './sessions.ts'
import { findUser } from './users.ts'

export async function readOffer(db: Db, code: string): Promise<Offer> {
  const found = await findCode(db, code, ['owner', 'invitation', 'reset', 'pairing'])
  const user = await findUser(db, found.user_id)
  if (found.kind === 'owner' && user) throw spent()
  return {
    kind: found.kind,
    name: user?.name ?? OPERATOR_NAME,
    email: found.kind === 'invitation' ? null : (user?.email ?? null),
    project: await destinationOf(db, found),
  }
}

/** Not better-auth's sign-up, which could not spend the code and give the role in the same transaction. */
export async function addAccount(
  db: Db,
  { code, name, email, password }: NewAccount,
  device: Device,
): Promise<{ token: string; projectId: string | null }> {
  const found = await findCode(db, code, ['owner', 'invitation'])
  const isOwner = found.kind === 'owner'
  const id = isOwner ? OPERATOR : newId()
  const stamps = { created_at: now(), updated_at: now() }
  const login = { user_id: id, account_id: id, provider_id: 'credential', password: await hashPassword(password) }
  return db.transaction().execute(async (tx) => {
    if (found.project_id) await lockProject(tx, found.project_id)
    await spendCode(tx, found)
    const added = await tx
      .insertInto('users')
      .values({ id, name, email, invited_by: isOwner ? null : found.user_id, ...stamps })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst()
    if (!added)
      throw (await findUser(tx, id)) ? spent() : refusal(`${email} has an account already. Sign in with it instead.`)
    await tx
      .insertInto('logins')
      .values({ id: newId(), ...login, ...stamps })
      .execute()
    const destination = await destinationOf(tx, found)
    if (destination) await setMember(tx, found.project_id!, id, destination.role, found.user_id)
    return { token: await startSession(tx, id, device), projectId: found.project_id }
  })
}

/** Whoever had the old password is put out: every session and API token of the account ends. */
export async function resetPassword(
  db: Db,
  { code, password }: { code: string; password: string },
  device: Device,
): Promise<{ token: string }> {
  const found = await findCode(db, code, ['reset'])
  const [id, change] = [found.user_id, { password: await hashPassword(password), updated_at: now() }]
  return db.transaction().execute(async (tx) => {
    await spendCode(tx, found)
    await tx.updateTable('logins').set(change).where('user_id', '=', id).execute()
    await endSessions(tx, id)
    await tx.deleteFrom('api_tokens').where('user_id', '=', id).execute()
    await dropCodes(tx, id, ['reset', 'invitation'])
    return { token: await startSession(tx, id, device) }
  })
}
