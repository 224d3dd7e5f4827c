// The workspaces that are awake on this node.
import { totalmem } from 'node:os'
import { refusal, VibeError } from '../../contracts/errors.ts'
import type { IdeState } from '../../contracts/hosting/ide.ts'
import { requireAllowance } from '../../store/allowance.ts'
import { isFenced } from '../../store/fence.ts'
import { holdsRole } from '../../store/members.ts'
import { meter } from '../../store/meter.ts'
import type { Env } from '../../system/settings.ts'
import type { Hosting } from '../hosting.ts'
import { type Backend, startBackend } from './backend.ts'
import { findNode } from './build.ts'
import { Builder } from './builder.ts'
import type { WorkspaceRow } from './folder.ts'
import { requireSandbox } from './folder-git.ts'

const IDLE_SECONDS = 15 * 60
const LOOK_MS = 1000
/** On a full node, one that has been idle for this long makes way. */
const SPARE_AFTER_MS = 2 * 60_000
/** Theia takes a tenth of this. The rest is for what the user runs. */
const BYTES_EACH = 2 ** 30
const NOW_FENCED = 'Others can now change this project, so it wakes in a stricter sandbox.'

interface Awake {
  workspace: WorkspaceRow
  backend: Promise<Backend>
  activeAt: number
  /** Set once it is meant to end. */
  why?: string
  gone?: Promise<void>
}

function countIn(env: Env, name: string, otherwise: number): number {
  const value = env[name]
  if (!value || /^[1-9]\d*$/.test(value)) return Number(value || otherwise)
  throw new VibeError('usage', `${name} is "${value}", but it must be a whole number above zero.`)
}

export class Ides {
  readonly builder: Builder
  readonly #awake = new Map<string, Awake>()
  /** How each one that has been awake came to end. */
  readonly #endings = new Map<string, IdeState>()
  readonly #idleMs: number
  readonly #most: number
  #node?: string
  #isClosed = false

  constructor(private readonly hosting: Hosting) {
    const { env } = hosting.settings
    const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity)
    this.#idleMs = countIn(env, 'VIBEBOX_IDE_IDLE_SECONDS', IDLE_SECONDS) * 1000
    this.#most = countIn(env, 'VIBEBOX_IDE_MAX', Math.max(2, Math.floor(memory / BYTES_EACH)))
    this.builder = new Builder(hosting.settings)
  }

  get awakeCount(): number {
    return this.#awake.size
  }

  async backendOf(id: string): Promise<Backend | undefined> {
    const awake = this.#awake.get(id)
    return awake?.why === undefined ? awake?.backend.catch(() => undefined) : undefined
  }

  async read({ id }: WorkspaceRow): Promise<IdeState> {
    const backend = await this.backendOf(id)
    const place = this.hosting.store.node ? id : 'box'
    if (backend) return { status: 'awake', frame: `/theia/${place}/${this.builder.version}/`, root: backend.root }
    return this.builder.state ?? this.#endings.get(id) ?? { status: 'asleep', note: '' }
  }

  /** It answers while the backend is still starting, so that the browser can load Theia meanwhile. */
  wake(workspace: WorkspaceRow): Promise<IdeState> {
    const { crew, store, settings } = this.hosting
    return crew.desk.inTurn(`waking ${workspace.id}`, async () => {
      if (await this.backendOf(workspace.id)) return (this.touch(workspace.id), this.read(workspace))
      await this.#awake.get(workspace.id)?.gone
      await requireAllowance(store.db, workspace.user_id, 'workspace')
      this.#node ??= await requireSandbox(settings).then(() => findNode(settings))
      const building = this.builder.start()
      if (building) return building
      await crew.desk.inTurn('room for a workspace', () => this.#makeRoom().then(() => this.#start(workspace)))
      await this.#awake.get(workspace.id)?.backend
      return this.read(workspace)
    })
  }

  touch(id: string): void {
    const awake = this.#awake.get(id)
    if (awake) awake.activeAt = performance.now()
  }

  /** Returns once none of its processes is left. */
  async sleep(id: string, why = ''): Promise<void> {
    const awake = this.#awake.get(id)
    if (!awake) return
    awake.why ??= why
    this.#endings.set(id, { status: 'asleep', note: awake.why })
    await (await awake.backend.catch(() => undefined))?.stop()
    await awake.gone
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([this.builder.close(), ...[...this.#awake.keys()].map((id) => this.sleep(id))])
  }

  async #makeRoom(): Promise<void> {
    if (this.#awake.size < this.#most) return
    const all = [...this.#awake.values()]
    const ending = all.find(({ why }) => why !== undefined)
    if (ending) return ending.gone
    const idlest = all.toSorted((a, b) => a.activeAt - b.activeAt)[0]!
    if (performance.now() - idlest.activeAt < SPARE_AFTER_MS)
      throw refusal(
        `This server keeps no more workspaces awake than ${this.#most}, and all are in use. Try again in a few minutes.`,
      )
    await this.sleep(idlest.workspace.id, 'It was idle, and its place was needed.')
  }

  #start(workspace: WorkspaceRow): void {
    if (this.#isClosed || this.hosting.isDraining) throw new VibeError('failed', 'VibeBox is stopping.')
    const program = { node: this.#node!, folder: this.builder.folder }
    const backend = startBackend(this.hosting.crew, workspace, program, () => this.touch(workspace.id))
    const awake: Awake = { workspace, backend, activeAt: Infinity }
    this.#awake.set(workspace.id, awake)
    this.#endings.delete(workspace.id)
    // `wake` tells of a start that failed.
    awake.gone = backend
      .then((started) => this.#watch(awake, started))
      .catch(() => {})
      .finally(() => this.#awake.delete(workspace.id))
  }

  async #watch(awake: Awake, backend: Backend): Promise<void> {
    const { db } = this.hosting.store
    const { id, project_id: projectId, user_id: userId } = awake.workspace
    const look = async (): Promise<void> => {
      if (performance.now() - awake.activeAt > this.#idleMs) return this.sleep(id)
      if (!(await holdsRole(db, projectId, userId, 'member'))) return this.sleep(id)
      // An update would bring others' code into a sandbox that reaches what only the operator's own may.
      if (!backend.isFenced && (await isFenced(db, projectId))) await this.sleep(id, NOW_FENCED)
    }
    await using _meter = meter(db, { userId, projectId }, ({ message }) => this.sleep(id, message))
    // While the database is away, nobody's role can change either.
    const looks = setInterval(() => look().catch(() => {}), LOOK_MS)
    const how = await backend.ended
    clearInterval(looks)
    if (awake.why !== undefined) return
    const [cause = ''] = /^(\w*Error|bwrap|FATAL ERROR): .{1,300}/m.exec(backend.output()) ?? []
    awake.why = `The workspace ended with ${how}. ${cause}`.trim()
    this.#endings.set(id, { status: 'failed', note: awake.why })
  }
}

export const openIdes = async (hosting: Hosting): Promise<Ides> => new Ides(hosting)
