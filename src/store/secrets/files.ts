import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DamagedSecret, type SecretName, type Secrets } from '../../contracts/secrets.ts'
import { remove, toJson, writeAtomic } from '../../system/files.ts'

const FOLDERS = ['secrets', 'mcp-servers', 'keys'] as const
const ENDING = '.json'

/** A plain box's secrets: a file each, which only the user can read. */
export class SecretFiles implements Secrets {
  constructor(private readonly home: string) {}

  #path(name: SecretName): string {
    return join(this.home, name.replace(/(?<=\/).*/s, encodeURIComponent) + ENDING)
  }

  #read<Value>(name: SecretName): Value | undefined {
    const path = this.#path(name)
    if (!existsSync(path)) return undefined
    const text = readFileSync(path, 'utf8')
    try {
      return JSON.parse(text)
    } catch {
      // The parser's own message could quote a secret.
      throw new DamagedSecret(`${path} is damaged. Mend it, or remove it and enter what it held again.`)
    }
  }

  async read<Value>(name: SecretName): Promise<Value | undefined> {
    return this.#read(name)
  }

  async change<Value, Next>(name: SecretName, edit: (old: Value | undefined) => Next): Promise<Next> {
    const value = edit(this.#read(name))
    await this.write(name, value)
    return value
  }

  async write(name: SecretName, value: unknown): Promise<void> {
    if (value === undefined) return remove(this.#path(name))
    mkdirSync(this.home, { recursive: true, mode: 0o700 })
    writeAtomic(this.#path(name), toJson(value), 0o600)
  }

  async all(): Promise<Map<SecretName, unknown>> {
    const below = (folder: (typeof FOLDERS)[number]): SecretName[] =>
      (existsSync(join(this.home, folder)) ? readdirSync(join(this.home, folder)) : [])
        .filter((file) => file.endsWith(ENDING))
        .map((file) => `${folder}/${decodeURIComponent(file.slice(0, -ENDING.length))}` as const)
    const names = ['connection' as const, ...FOLDERS.flatMap(below)].filter((name) => existsSync(this.#path(name)))
    return new Map(names.map((name) => [name, this.#read(name)]))
  }

  /** With what a crash left half written. */
  clear(): void {
    const connections = readdirSync(this.home).filter((file) => /^connection\.json(\.\d+\.part)?$/.test(file))
    for (const entry of [...FOLDERS, ...connections]) remove(join(this.home, entry))
  }
}
