import { randomBytes } from 'node:crypto'
import { NotFound } from '../contracts/errors.ts'

export const TICKET_MINUTES = 10

export const newSecret = (): string => randomBytes(32).toString('base64url')

/** Codes that work once, and not for long, so that they may appear in an address. */
export class Tickets<Value> {
  readonly #issued = new Map<string, Value>()

  issue(value: Value): string {
    const code = newSecret()
    this.#issued.set(code, value)
    setTimeout(() => this.#issued.delete(code), TICKET_MINUTES * 60_000).unref()
    return code
  }

  redeem(code: string): Value {
    const value = this.#issued.get(code)
    if (value === undefined) throw new NotFound('This address has been used already, or is too old.')
    this.#issued.delete(code)
    return value
  }
}
