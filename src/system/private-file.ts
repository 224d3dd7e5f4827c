import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { VibeError } from '../contracts/errors.ts'
import { remove, toJson, writeAtomic } from './files.ts'

/** JSON that holds secrets, and so is kept out of the store, where only the user can read it. */
export class PrivateFile<Content> {
  readonly #path: string

  /** `remedy` says what to do once a damaged file is removed, such as "enter the tokens again". */
  constructor(
    folder: string,
    name: string,
    private readonly remedy: string,
  ) {
    this.#path = join(folder, `${encodeURIComponent(name)}.json`)
  }

  read(): Content | undefined {
    if (!existsSync(this.#path)) return undefined
    const text = readFileSync(this.#path, 'utf8')
    try {
      return JSON.parse(text)
    } catch {
      // The parser's own message could quote a secret.
      throw new VibeError('failed', `${this.#path} is damaged. Mend it, or remove it and ${this.remedy}.`)
    }
  }

  write(content: Content): void {
    writeAtomic(this.#path, toJson(content), 0o600)
  }

  remove(): void {
    remove(this.#path)
  }
}
