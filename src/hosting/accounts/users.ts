import { Forbidden, NotFound, refusal } from '../../contracts/errors.ts'
import { CodeKind, type Me, type OneTimeLink, type User } from '../../contracts/hosting/accounts.ts'
import { type Caller, OPERATOR, OPERATOR_NAME } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import type { Hosting } from '../hosting.ts'
import { retryHeld } from '../usage/limits.ts'
import { dropCodes, issueLink } from './codes.ts'
import { endSessions } from './sessions.ts'

const RECOVERY = "The operator's password is set anew only on the machine itself, with: vibebox owner"

export const findUser = (db: Db, id: string): Promise<Tables['users'] | undefined> =>
  db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst()

/** An operator who came in by a link can invite others before making an account. */
export const hasAccounts = async (db: Db): Promise<boolean> =>
  (await db.selectFrom('users').select('id').limit(1).execute()).length > 0

export async function readMe(db: Db, { userId }: Caller): Promise<Me> {
  const { name = OPERATOR_NAME, email = null } = (await findUser(db, userId)) ?? {}
  return { id: userId, name, email, isOperator: userId === OPERATOR, isHosted: true }
}

export async function rename(db: Db, id: string, name: string): Promise<void> {
  await db
    .updateTable('users')
    .set({ name, updated_at: now() })
    .where('id', '=', id)
    .returning('id')
    .executeTakeFirstOrThrow(() => refusal('You have no account yet. To make one: vibebox owner'))
}

export async function listUsers(db: Db): Promise<User[]> {
  const rows = await db.selectFrom('users').selectAll().orderBy('created_at').execute()
  const names = new Map(rows.map(({ id, name }) => [id, name]))
  return rows.map(({ id, name, email, disabled_at, invited_by, created_at }) => ({
    id,
    name,
    email,
    isOperator: id === OPERATOR,
    isDisabled: disabled_at !== null,
    invitedBy: invited_by && (names.get(invited_by) ?? OPERATOR_NAME),
    createdAt: created_at,
  }))
}

const noSuchUser = (): NotFound => new NotFound('There is no such user.')

/** Their projects and roles stay, for the day that they are enabled again. */
export async function setDisabled({ crew, store }: Hosting, id: string, isDisabled: boolean): Promise<void> {
  if (id === OPERATOR) throw refusal("The operator's account cannot be disabled.")
  await store.commit(id, [], async (tx) => {
    const change = tx.updateTable('users').set({ disabled_at: isDisabled ? now() : null })
    await change.where('id', '=', id).returning('id').executeTakeFirstOrThrow(noSuchUser)
    if (!isDisabled) return retryHeld(crew, tx)
    await endSessions(tx, id)
    await tx.deleteFrom('api_tokens').where('user_id', '=', id).execute()
    await dropCodes(tx, id, CodeKind.options)
  })
}

async function newResetLink({ store, url }: Hosting, id: string): Promise<OneTimeLink> {
  await dropCodes(store.db, id, ['reset'])
  return issueLink(store.db, url, { kind: 'reset', user_id: id })
}

export async function resetLink(hosting: Hosting, id: string): Promise<OneTimeLink> {
  // Otherwise whoever finds the operator's browser open could keep the account.
  if (id === OPERATOR) throw new Forbidden(RECOVERY)
  const user = await findUser(hosting.store.db, id)
  if (!user) throw noSuchUser()
  if (user.disabled_at) throw refusal('This account is disabled. Enable it first.')
  return newResetLink(hosting, id)
}

/** Undefined once there is an owner. Earlier links stay good, since each node prints its own. */
export async function firstOwnerLink({ store, url }: Hosting): Promise<OneTimeLink | undefined> {
  return (await findUser(store.db, OPERATOR))
    ? undefined
    : issueLink(store.db, url, { kind: 'owner', user_id: OPERATOR })
}

export async function ownerLink(hosting: Hosting, { via }: Caller): Promise<OneTimeLink & { kind: CodeKind }> {
  const first = await firstOwnerLink(hosting)
  if (first) return { ...first, kind: 'owner' }
  if (via !== 'machine') throw new Forbidden(RECOVERY)
  return { ...(await newResetLink(hosting, OPERATOR)), kind: 'reset' }
}
