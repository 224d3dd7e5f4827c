// One-time links. They are stored, so that any node takes what another gave.
import { NotFound } from '../../contracts/errors.ts'
import { LINK_MINUTES } from '../../contracts/hosting/account-limits.ts'
import type { CodeKind, OneTimeLink } from '../../contracts/hosting/accounts.ts'
import type { Db } from '../../store/database.ts'
import { newId, now } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import { digestOf, inMinutes, mint } from './secrets.ts'

export type CodeRow = Tables['codes']
type Grant = Pick<CodeRow, 'kind' | 'user_id'> & Partial<Pick<CodeRow, 'project_id' | 'role' | 'note'>>

export const spent = (): NotFound => new NotFound('This link has been used already, was taken back, or is too old.')

export async function issueLink(db: Db, origin: string, grant: Grant): Promise<OneTimeLink> {
  const { secret, digest } = mint()
  const [id, expiresAt] = [newId(), inMinutes(LINK_MINUTES[grant.kind])]
  await db.deleteFrom('codes').where('expires_at', '<=', now()).execute()
  await db
    .insertInto('codes')
    .values({ ...grant, id, digest, expires_at: expiresAt, created_at: now() })
    .execute()
  return { id, expiresAt, url: `${origin}/${grant.kind === 'pairing' ? '#code' : 'join#key'}=${secret}` }
}

export async function findCode(db: Db, code: string, kinds: CodeKind[]): Promise<CodeRow> {
  const rows = db.selectFrom('codes').selectAll().where('digest', '=', digestOf(code))
  return rows.where('kind', 'in', kinds).where('expires_at', '>', now()).executeTakeFirstOrThrow(spent)
}

/** Of two that try at once, one fails. A transaction that is rolled back leaves the code good. */
export async function spendCode(tx: Db, { id }: CodeRow): Promise<void> {
  await tx.deleteFrom('codes').where('id', '=', id).returning('id').executeTakeFirstOrThrow(spent)
}

export async function dropCodes(tx: Db, userId: string, kinds: CodeKind[]): Promise<void> {
  await tx.deleteFrom('codes').where('user_id', '=', userId).where('kind', 'in', kinds).execute()
}
