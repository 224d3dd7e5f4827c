// A frame cannot send a token, so a preview's address holds a code. It is good for that preview alone.
import { randomBytes } from 'node:crypto'
import type { Socket } from 'node:net'
import { type Caller, reaches, type Role } from '../../../contracts/hosting/caller.ts'
import type { Db } from '../../../store/database.ts'
import { roleIn } from '../../../store/members.ts'
import { stillGood } from '../../accounts/callers.ts'
import type { Hosting } from '../../hosting.ts'

const LOOK_MS = 3000
const UNUSED_MS = 12 * 60 * 60_000

export interface Target {
  /** Of the workspace or task. */
  id: string
  projectId: string
  need: Role
  /** Where the server believes itself to be. Zero for a workspace's files. */
  port: number
  /** Undefined while nothing is there. */
  reach(): Promise<Socket | undefined>
  onVisit?(): void
}

export interface Grant extends Target {
  code: string
  caller: Caller
  usedAt: number
  /** They end with it. */
  lines: Set<Socket>
}

export class Grants {
  readonly #byCode = new Map<string, Grant>()
  readonly #byKey = new Map<string, Grant>()
  readonly #looks = setInterval(() => this.#look().catch(() => {}), LOOK_MS).unref()

  constructor(private readonly db: Db) {}

  /** The same session gets the same code again. */
  codeFor(caller: Caller, target: Target): string {
    const key = [caller.userId, caller.credentialId, target.id, target.port].join(' ')
    const code = `${target.id}-${randomBytes(12).toString('hex')}`
    const grant = this.#byKey.get(key) ?? { ...target, caller, code, usedAt: 0, lines: new Set() }
    grant.usedAt = Date.now()
    this.#byKey.set(key, grant)
    this.#byCode.set(grant.code, grant)
    return grant.code
  }

  /** Only while the session and the membership of whoever was given the code hold. */
  async find(code: string): Promise<Grant | undefined> {
    const grant = this.#byCode.get(code)
    if (!grant || !(await this.#holds(grant))) return undefined
    grant.usedAt = Date.now()
    return grant
  }

  close(): void {
    clearInterval(this.#looks)
    for (const { lines } of this.#byCode.values()) for (const line of lines) line.destroy()
  }

  async #holds({ caller: { userId, credentialId }, projectId, need }: Grant): Promise<boolean> {
    const role = await roleIn(this.db, projectId, userId)
    if (!role || !reaches(role, need)) return false
    return !credentialId || (await stillGood(this.db, [credentialId])).size > 0
  }

  async #look(): Promise<void> {
    for (const [key, grant] of this.#byKey) {
      if (grant.lines.size > 0 ? await this.#holds(grant) : Date.now() - grant.usedAt < UNUSED_MS) continue
      for (const line of grant.lines) line.destroy()
      this.#byKey.delete(key)
      this.#byCode.delete(grant.code)
    }
  }
}

export const openGrants = async ({ store }: Hosting): Promise<Grants> => new Grants(store.db)
