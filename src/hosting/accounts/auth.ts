// better-auth, on our tables. None of its routes is mounted: `passwords.ts` calls its server API.
import { type Auth, betterAuth } from 'better-auth'
import { bearer } from 'better-auth/plugins/bearer'
import { PASSWORD_LENGTH, SESSION_DAYS } from '../../contracts/hosting/account-limits.ts'
import { newId } from '../../store/store.ts'
import type { Hosting, Part } from '../hosting.ts'
import { DAY_MINUTES, mint } from './secrets.ts'

/** Of a call to sign in: the JSON of the fields that the new session gets. */
export const SESSION_HEADER = 'x-session'

const STAMPS = { createdAt: 'created_at', updatedAt: 'updated_at' }
const OF_USER = { ...STAMPS, userId: 'user_id' }

export async function openAuth({ store, url }: Hosting): Promise<Part & { api: Auth['api'] }> {
  // It would overrule the option below.
  delete process.env.BETTER_AUTH_TELEMETRY
  const { api } = betterAuth({
    baseURL: url,
    // It signs only cookies, which never leave this process.
    secret: mint().secret,
    telemetry: { enabled: false },
    logger: { level: 'error' },
    // The type decides only how values are written. Ours are ISO text and integers on PostgreSQL too.
    database: { db: store.db, type: 'sqlite' },
    advanced: { database: { generateId: newId, validateSchema: false } },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    user: { modelName: 'users', fields: { ...STAMPS, emailVerified: 'is_verified' } },
    account: { modelName: 'logins', fields: { ...OF_USER, accountId: 'account_id', providerId: 'provider_id' } },
    session: {
      modelName: 'sessions',
      fields: { ...OF_USER, token: 'digest', ipAddress: 'address', userAgent: 'agent', expiresAt: 'expires_at' },
      expiresIn: SESSION_DAYS * DAY_MINUTES * 60,
    },
    // It stores a session's token as it is, so what it knows as the token is the digest of ours.
    databaseHooks: {
      session: { create: { before: async (_, call) => ({ data: JSON.parse(call!.headers!.get(SESSION_HEADER)!) }) } },
    },
    plugins: [bearer()],
  })
  return { api }
}
