import { randomBytes } from 'node:crypto'
import { errorCode, errorMessage, VibeError } from '../../contracts/errors.ts'
import type { Cluster, Seat } from '../../store/cluster.ts'
import type { Db } from '../../store/database.ts'
import type { Queue } from '../../store/queue.ts'
import type { Store } from '../../store/store.ts'
import { processIdentity } from '../../system/identity.ts'
import type { Settings } from '../../system/settings.ts'
import { adopt, requireBoxFirst } from './adopt.ts'
import { BossQueue } from './boss-queue.ts'
import { Boss } from './boss.ts'
import { join } from './join.ts'
import { Line } from './line.ts'
import { type Entry, type NodeRow, Roll, type Self, TOPIC } from './roll.ts'
import { keepName, nameOf, requireOwnHome, urlOf } from './settings.ts'
import { Signer } from './signer.ts'
import { Tenure } from './tenure.ts'
import { wantedSeats } from './wants.ts'

/** As shares of the takeover time. Between the fence and a takeover, work has time to end. */
const [BEAT, FENCE, RESTART] = [0.1, 0.6, 6]

/** This daemon as one of several on a PostgreSQL database. */
export class Node implements Cluster {
  readonly name: string
  readonly signer: Signer
  /** Every node, as of the last heartbeat. */
  entries: Entry[] = []
  readonly #me: Self
  readonly #line: Line
  readonly #roll: Roll
  readonly #tenures = new Map<string, Tenure>()
  readonly #works: ((seat: Seat) => Promise<void>)[] = []
  readonly #ousting = Promise.withResolvers<VibeError>()
  /** Resolves if this node was retired, or another took its name. */
  readonly ousted = this.#ousting.promise
  #status: NodeRow['status'] | undefined
  /** By `performance.now()`. */
  #steadySince: number | undefined
  #renewedAt = 0
  #beating = Promise.resolve()
  #willBeat = false
  #pulse: Timer | undefined
  #fence: Timer | undefined

  private constructor(
    readonly settings: Settings,
    readonly store: Store,
    readonly boss: Boss,
  ) {
    const name = (this.name = nameOf(settings))
    // Without a secret it fits no other node, and so is alone or refused.
    this.signer = new Signer(settings.secret ?? randomBytes(32).toString('hex'), name)
    const own = { process: store.id, identity: processIdentity(), takeover_ms: settings.takeoverMs }
    this.#me = { ...own, name, url: '', proof: this.signer.proof }
    this.#line = new Line(settings.databaseUrl!, settings.takeoverMs * FENCE, {
      onConnect: () => store.wakeNow(),
      onNotice: ({ from, seq, topics }) => {
        if (from === store.id) return
        store.wakeNow(topics)
        store.feed.catchUp(seq)
      },
    })
    this.#roll = new Roll(this.#line, this.#me)
  }

  static async open(settings: Settings, store: Store): Promise<Node> {
    await using stack = new AsyncDisposableStack()
    const node = (store.cluster = new Node(settings, store, stack.use(await Boss.open(settings.databaseUrl!))))
    await store.feed.listen((events) => store.publish(events))
    stack.move()
    return node
  }

  /** Once the daemon listens, and before any room takes up its work. */
  async join(port: string): Promise<void> {
    requireOwnHome(this.settings, this.name, await this.#roll.read())
    await requireBoxFirst(this)
    this.#me.url = urlOf(this.settings, port, this.#line.localAddress)
    await join(this.#roll, this.#me)
    this.#status = 'up'
    keepName(this.settings, this.name)
    await adopt(this)
  }

  /** Once every room is open. */
  async takeSeats(): Promise<void> {
    this.store.onWake(TOPIC, () => this.#beatSoon())
    this.#pulse = setInterval(() => this.#beatSoon(), this.settings.takeoverMs * BEAT)
    await this.#beatSoon()
  }

  get seats(): string[] {
    return [...this.#tenures.keys()].filter((seat) => this.tenureOf(seat))
  }

  get isConnected(): boolean {
    return this.#steadySince !== undefined
  }

  mayReturn(node: string): boolean {
    const entry = this.entries.find(({ name }) => name === node)
    const steadyMs = performance.now() - (this.#steadySince ?? Infinity)
    return entry !== undefined && Math.min(entry.silentMs, steadyMs) < RESTART * entry.takeover_ms
  }

  tenureOf(seat: string): Tenure | undefined {
    const tenure = this.#tenures.get(seat)
    return tenure?.leaving.aborted ? undefined : tenure
  }

  queue(name: string, seat = this.name): Queue {
    return new BossQueue(this.store, this.boss, name, seat)
  }

  whileSeated(work: (seat: Seat) => Promise<void>): void {
    this.#works.push(work)
  }

  async requireSeat(tx: Db, projectId: string): Promise<void> {
    const held = tx.selectFrom('projects').innerJoin('nodes', 'nodes.name', 'projects.seat').select('id')
    await held
      .where((row) => row.and({ id: projectId, holder: this.#me.process }))
      .forKeyShare()
      .executeTakeFirstOrThrow(() => new VibeError('lease-lost', 'Another node has taken this project over.'))
  }

  /** Gives up every seat, each as soon as its work has ended. */
  async drain(): Promise<void> {
    if (this.#status !== 'up') return
    this.#status = 'draining'
    for (const tenure of this.#tenures.values()) tenure.leave(this.settings.drainMs)
    void this.#beatSoon()
    await Promise.all(this.#tenures.values().map(({ ended }) => ended))
    await this.#beatSoon()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#status) {
      this.#status = 'stopped'
      await this.#beatSoon()
    }
    this.#status = undefined
    clearInterval(this.#pulse)
    clearTimeout(this.#fence)
    await this.#beating
    this.#line.close()
    await this.boss[Symbol.asyncDispose]()
  }

  #beatSoon(): Promise<void> {
    if (this.#willBeat) return this.#beating
    this.#willBeat = true
    return (this.#beating = this.#beating.then(async () => {
      this.#willBeat = false
      try {
        while (this.#status && (await this.#beat(this.#status))) await this.#roll.tell()
      } catch (error) {
        if (this.isConnected) console.error(`The database is away: ${errorMessage(error) || errorCode(error)}`)
        this.#steadySince = undefined
      }
    }))
  }

  #cutOff(): void {
    for (const tenure of this.#tenures.values()) tenure.leave(0)
  }

  /** True if it changed something that the others should see. */
  async #beat(status: NodeRow['status']): Promise<boolean> {
    const { process, takeover_ms } = this.#me
    const statusIn = (entries: Entry[]): string | undefined =>
      entries.find((entry) => entry.process === process)?.status
    const before = statusIn(this.entries)
    const sentAt = performance.now()
    this.store.feed.catchUp(await this.#roll.renew(status))
    this.entries = await this.#roll.read()
    const [fenceMs, now] = [takeover_ms * FENCE, performance.now()]
    if (now - this.#renewedAt > fenceMs || this.#steadySince === undefined) this.#steadySince = now
    this.#renewedAt = sentAt
    if (now > sentAt + fenceMs) return false
    clearTimeout(this.#fence)
    this.#fence = setTimeout(() => this.#cutOff(), sentAt + fenceMs - now)
    if (!statusIn(this.entries))
      this.#ousting.resolve(new VibeError('failed', `Node ${this.name} was retired, or another has taken its name.`))
    const hasChanged = await this.#arrange(wantedSeats(this.entries, process, now - this.#steadySince))
    return hasChanged || before !== statusIn(this.entries)
  }

  async #arrange(wanted: Entry[]): Promise<boolean> {
    const held = this.entries.filter(({ holder }) => holder === this.#me.process)
    for (const [name, tenure] of this.#tenures) if (!held.some((seat) => seat.name === name)) tenure.leave(0)
    let hasChanged = false
    for (const seat of held) {
      const tenure = this.#tenures.get(seat.name)
      if (wanted.includes(seat)) {
        if (!tenure && this.#status === 'up') this.#enter(seat.name)
      } else if (tenure) tenure.leave(this.settings.drainMs)
      else hasChanged = await this.#roll.release(seat.name).then(() => true)
    }
    const free = wanted.find((seat) => !held.includes(seat))
    if (free) await this.#roll.claim(free)
    return hasChanged || free !== undefined
  }

  #enter(name: string): void {
    const tenure = new Tenure(name, this.#works)
    this.#tenures.set(name, tenure)
    void tenure.ended.then(() => (this.#tenures.delete(name), this.#beatSoon()))
  }
}
