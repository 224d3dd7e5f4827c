// Who a bearer token stands for. Nothing is cached, so what one node revokes no other accepts.
import { sql } from 'kysely'
import { SESSION_PREFIX, TOKEN_PREFIX } from '../../contracts/hosting/account-limits.ts'
import type { Caller } from '../../contracts/hosting/caller.ts'
import type { Db } from '../../store/database.ts'
import { now } from '../../store/store.ts'
import { digestOf, inMinutes } from './secrets.ts'
import { sessionEnd } from './sessions.ts'

/** How exact "last used" is. It keeps most calls from writing. */
const USE_MINUTES = 5

const good = (db: Db, table: 'sessions' | 'api_tokens') =>
  db
    .selectFrom(`${table} as held` as 'api_tokens as held')
    .leftJoin('users', 'users.id', 'held.user_id')
    .select(['held.id', 'held.user_id'])
    .where('users.disabled_at', 'is', null)
    .where((row) => row.or([row('held.expires_at', 'is', null), row('held.expires_at', '>', now())]))

export async function identify(db: Db, secret: string): Promise<Caller | undefined> {
  const isSession = secret.startsWith(SESSION_PREFIX)
  if (!isSession && !secret.startsWith(TOKEN_PREFIX)) return undefined
  const found = await good(db, isSession ? 'sessions' : 'api_tokens')
    .select(sql.ref<string | null>(isSession ? 'held.updated_at' : 'held.used_at').as('used_at'))
    .where('held.digest', '=', digestOf(secret))
    .executeTakeFirst()
  if (!found) return undefined
  const { id, user_id, used_at } = found
  if (!used_at || used_at < inMinutes(-USE_MINUTES)) {
    const noting = isSession
      ? db.updateTable('sessions').set({ updated_at: now(), expires_at: sessionEnd() }).where('id', '=', id)
      : db.updateTable('api_tokens').set({ used_at: now() }).where('id', '=', id)
    // A full disk must not keep the user from reading, or from deleting something.
    await noting.execute().catch(() => {})
  }
  return { userId: user_id, via: isSession ? 'session' : 'token', credentialId: id }
}

/** Those of the sessions and API tokens that still hold. */
export async function stillGood(db: Db, ids: string[]): Promise<Set<string>> {
  const [sessions, tokens] = (['sessions', 'api_tokens'] as const).map((table) =>
    good(db, table).where('held.id', 'in', ids),
  )
  return new Set((await sessions!.unionAll(tokens!).execute()).map(({ id }) => id))
}
