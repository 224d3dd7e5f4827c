import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { VibeError } from '../../contracts/errors.ts'
import { DamagedSecret, type SecretName, type Secrets } from '../../contracts/secrets.ts'
import { readText, writeAtomic } from '../../system/files.ts'
import type { Settings } from '../../system/settings.ts'
import type { Db } from '../database.ts'
import { Cipher } from './cipher.ts'

/** The row by which a wrong key is known. Every writer locks it first. */
const PROOF = 'proof'
const MIN_SECRET_CHARS = 32

export type Keys = Pick<Settings, 'home' | 'secret' | 'env'>

const FIRST_NODE = ' If the first node has no VIBEBOX_SECRET, give it one and start it again before any other.'

const wrongKey = ({ secret, env }: Keys): VibeError =>
  new VibeError(
    'refused',
    (secret
      ? 'VIBEBOX_SECRET is not the one that the saved secrets were encrypted with. Every node needs the same one. To change it, give the former one in VIBEBOX_OLD_SECRET.'
      : 'The saved secrets were encrypted with a key that is not here. Set VIBEBOX_SECRET to what it was, or put back secrets.key.') +
      (env.VIBEBOX_DATABASE_URL ? FIRST_NODE : ''),
  )

const put = (tx: Db, name: string, sealed: string): Promise<unknown> =>
  tx
    .insertInto('secrets')
    .values({ name, sealed })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ sealed }))
    .execute()

/** Gives the proof, which `cipher` makes if there is none. */
async function lock(tx: Db, cipher: Cipher): Promise<string> {
  const proof = tx
    .insertInto('secrets')
    .values({ name: PROOF, sealed: cipher.seal(PROOF, true) })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: PROOF }))
  return (await proof.returning('sealed').executeTakeFirstOrThrow()).sealed
}

/** Secrets as encrypted rows, which every node reads afresh. */
export class SecretRows implements Secrets {
  private constructor(
    private readonly db: Db,
    private readonly cipher: Cipher,
    private readonly wrongKey: VibeError,
  ) {}

  /** Refuses a wrong key. With `renews`, what a former key encrypted is encrypted again with the present one. */
  static async open(db: Db, keys: Keys, renews = false): Promise<SecretRows> {
    const { home, secret, env } = keys
    if (secret && secret.length < MIN_SECRET_CHARS)
      throw new VibeError(
        'usage',
        `VIBEBOX_SECRET needs at least ${MIN_SECRET_CHARS} characters. To make one: openssl rand -hex 32`,
      )
    const file = join(home, 'secrets.key')
    const isNew = !(await db.selectFrom('secrets').select('name').where('name', '=', PROOF).executeTakeFirst())
    if (isNew && !secret && !existsSync(file)) {
      mkdirSync(home, { recursive: true, mode: 0o700 })
      writeAtomic(file, randomBytes(32).toString('hex'), 0o600)
    }
    const ciphers = [secret, readText(file).trim(), env.VIBEBOX_OLD_SECRET].flatMap((key) =>
      key ? [new Cipher(key)] : [],
    )
    const [present] = ciphers
    if (!present) throw wrongKey(keys)
    const cipher = await db.transaction().execute(async (tx) => {
      const proof = await lock(tx, present)
      const fitting = ciphers.find((each) => each.open(PROOF, proof))
      if (!fitting) throw wrongKey(keys)
      if (fitting === present || !renews) return fitting
      for (const { name, sealed } of await tx.selectFrom('secrets').selectAll().execute()) {
        const value = fitting.open(name, sealed)
        if (value !== undefined) await put(tx, name, present.seal(name, value))
      }
      return present
    })
    return new SecretRows(db, cipher, wrongKey(keys))
  }

  #open(name: string, sealed: string): unknown {
    const value = this.cipher.open(name, sealed)
    if (value !== undefined) return value
    throw new DamagedSecret(`The saved secret ${name} is damaged, or VIBEBOX_SECRET was changed on another node.`)
  }

  async read<Value>(name: SecretName, db = this.db): Promise<Value | undefined> {
    const row = await db.selectFrom('secrets').select('sealed').where('name', '=', name).executeTakeFirst()
    return row && (this.#open(name, row.sealed) as Value)
  }

  #alone<Result>(act: (tx: Db) => Promise<Result>): Promise<Result> {
    return this.db.transaction().execute(async (tx) => {
      if (!this.cipher.open(PROOF, await lock(tx, this.cipher))) throw this.wrongKey
      return act(tx)
    })
  }

  async #write(tx: Db, name: SecretName, value: unknown): Promise<void> {
    if (value === undefined) await tx.deleteFrom('secrets').where('name', '=', name).execute()
    else await put(tx, name, this.cipher.seal(name, value))
  }

  change<Value, Next>(name: SecretName, edit: (old: Value | undefined) => Next): Promise<Next> {
    return this.#alone(async (tx) => {
      const value = edit(await this.read(name, tx))
      await this.#write(tx, name, value)
      return value
    })
  }

  write(name: SecretName, value: unknown): Promise<void> {
    return this.#alone((tx) => this.#write(tx, name, value))
  }

  async all(): Promise<Map<SecretName, unknown>> {
    const rows = await this.db.selectFrom('secrets').selectAll().where('name', '!=', PROOF).execute()
    return new Map(rows.map(({ name, sealed }) => [name as SecretName, this.#open(name, sealed)]))
  }
}
