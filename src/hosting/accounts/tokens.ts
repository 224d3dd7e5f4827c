import { NotFound, refusal } from '../../contracts/errors.ts'
import { TOKEN_PREFIX } from '../../contracts/hosting/account-limits.ts'
import type { ApiToken } from '../../contracts/hosting/accounts.ts'
import type { Db } from '../../store/database.ts'
import { newId, now } from '../../store/store.ts'
import { DAY_MINUTES, inMinutes, mint } from './secrets.ts'

const MAX_TOKENS = 100

const SHOWN = ['id', 'name', 'created_at as createdAt', 'expires_at as expiresAt', 'used_at as usedAt'] as const

export const listTokens = (db: Db, userId: string): Promise<ApiToken[]> =>
  db.selectFrom('api_tokens').select(SHOWN).where('user_id', '=', userId).orderBy('id', 'desc').execute()

export async function addToken(
  db: Db,
  userId: string,
  { name, days }: { name: string; days?: number },
): Promise<ApiToken & { token: string }> {
  if ((await listTokens(db, userId)).length >= MAX_TOKENS)
    throw refusal(`You have ${MAX_TOKENS} API tokens, which is the most. Revoke one first.`)
  const { secret, digest } = mint(TOKEN_PREFIX)
  const expires_at = days ? inMinutes(days * DAY_MINUTES) : null
  const added = await db
    .insertInto('api_tokens')
    .values({ id: newId(), user_id: userId, digest, name, expires_at, created_at: now() })
    .returning(SHOWN)
    .executeTakeFirstOrThrow()
  return { ...added, token: secret }
}

export async function revokeToken(db: Db, userId: string, id: string): Promise<void> {
  await db
    .deleteFrom('api_tokens')
    .where((row) => row.and({ id, user_id: userId }))
    .returning('id')
    .executeTakeFirstOrThrow(() => new NotFound('You have no such API token.'))
}
