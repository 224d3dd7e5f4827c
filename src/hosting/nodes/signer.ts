import { createHmac, hkdfSync, randomUUID, timingSafeEqual } from 'node:crypto'
import type { Caller } from '../../contracts/hosting/caller.ts'

/** Also how far the nodes' clocks may differ. */
const VALID_MS = 60_000

export interface Passed {
  /** Undefined on an open route. */
  caller: Caller | undefined
}

interface Target {
  method: string
  url: string
}

/** Vouches for a request's caller to one other node: for that method and address, once, and for a minute. */
export class Signer {
  readonly #key: Buffer
  readonly #used = new Set<string>()
  /** The same on every node that has the same secret. */
  readonly proof: string

  constructor(
    secret: string,
    private readonly ownName: string,
  ) {
    this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'vibebox nodes', 32))
    this.proof = this.#mac('proof').toString('base64url')
  }

  #mac(...parts: string[]): Buffer {
    return createHmac('sha256', this.#key).update(JSON.stringify(parts)).digest()
  }

  sign(node: string, { method, url }: Target, { caller }: Passed, at = Date.now()): string {
    const claims = Buffer.from(JSON.stringify({ caller, at, nonce: randomUUID() })).toString('base64url')
    return `${claims}.${this.#mac(node, method, url, claims).toString('base64url')}`
  }

  check({ method, url }: Target, signed: string): Passed | undefined {
    const [claims = '', mac = ''] = signed.split('.')
    const [given, right] = [Buffer.from(mac, 'base64url'), this.#mac(this.ownName, method, url, claims)]
    if (given.length !== right.length || !timingSafeEqual(given, right)) return undefined
    const { caller, at, nonce } = JSON.parse(Buffer.from(claims, 'base64url').toString())
    if (Math.abs(Date.now() - at) > VALID_MS || this.#used.has(nonce)) return undefined
    this.#used.add(nonce)
    setTimeout(() => this.#used.delete(nonce), 2 * VALID_MS).unref()
    return { caller }
  }
}
