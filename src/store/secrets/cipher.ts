import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'

const ALGORITHM = 'aes-256-gcm'
const NONCE_BYTES = 12
const TAG_BYTES = 16

/** A value is bound to its name, so that one who can write to the database cannot move it to another project. */
export class Cipher {
  readonly #key: Buffer

  constructor(secret: string) {
    this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'vibebox stored secrets', 32))
  }

  seal(name: string, value: unknown): string {
    const nonce = randomBytes(NONCE_BYTES)
    const cipher = createCipheriv(ALGORITHM, this.#key, nonce).setAAD(Buffer.from(name))
    const body = [cipher.update(JSON.stringify(value)), cipher.final()]
    return Buffer.concat([nonce, ...body, cipher.getAuthTag()]).toString('base64')
  }

  /** Undefined unless it was sealed with this key, under this name, and is unchanged. */
  open(name: string, sealed: string): unknown {
    const bytes = Buffer.from(sealed, 'base64')
    try {
      const cipher = createDecipheriv(ALGORITHM, this.#key, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      })
      cipher.setAAD(Buffer.from(name)).setAuthTag(bytes.subarray(-TAG_BYTES))
      const body = [cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]
      return JSON.parse(Buffer.concat(body).toString())
    } catch {
      return undefined
    }
  }
}
