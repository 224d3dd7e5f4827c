import { type RouteKey, ROUTES } from '../../contracts/api.ts'
import type { Guide, StoryName } from '../../contracts/api-demo.ts'
import { NotFound, VibeError } from '../../contracts/errors.ts'
import { type Caller, OPERATOR } from '../../contracts/hosting/caller.ts'
import type { Route } from '../../contracts/route.ts'
import type { Client } from '../client.ts'
import type { Handlers } from '../handler.ts'
import { endShop } from './folder.ts'
import { crewStory, deskStory } from './guide.ts'
import { GO_FURTHER } from './replies.ts'
import { addDeskShop, addLiveShop, afterDeploys, commitFault, type Commits, type Shop } from './shop.ts'

type Loose = Record<string, (input: { body?: { engine?: string } }) => Promise<unknown>>

const caller: Caller = { userId: OPERATOR, via: 'machine' }

/** What stays inside the demo's folder and leaves its shops as they were recorded. A new route is closed. */
const OPEN = [
  /^GET /,
  / \/(sign-in|api\/(sign-in-links|quit|setup\/welcomed|desk|desk\/export|monitors\/:id\/check))$/,
  / \/api\/(tasks|inbox|reviews|missions|notes)\//,
  / \/api\/projects\/:id\/(tasks|chat|notes|deployments|rollback)$/,
]

function refusalOf(route: string): VibeError {
  const what = route.includes('/api/builds')
    ? 'Make is not part of this demo, which has no model and downloads nothing.'
    : 'This demo keeps to its sample shop and its recordings, so that cannot be changed here.'
  return new VibeError('refused', `${what} ${GO_FURTHER}`)
}

/** What a daemon has besides when it is the demo's. */
export class Demo {
  /** Set once the shop is broken. */
  commits: Commits | undefined
  #api!: Client
  #desk!: Shop & { taskId: string }
  #live!: Shop & { url: string }
  #turn: Promise<unknown> = Promise.resolve()

  constructor(private readonly root: string) {}

  /** The daemon's handlers as the demo offers them. */
  adapt(handlers: Handlers): Handlers {
    const all = handlers as unknown as Loose
    this.#api = (async (key: RouteKey, input: Record<string, unknown>) => {
      const { query, body }: Route = ROUTES[key]
      return all[key]!({ ...input, caller, query: query?.parse(input.query), body: body?.parse(input.body) } as never)
    }) as Client
    const guarded = Object.keys(all).map((key): [string, Loose[string]] => [
      key,
      async (input) => {
        // Claude Code would find the user's own sign-in in a keychain.
        if (!OPEN.some((open) => open.test(key)) || input.body?.engine === 'claude-code') throw refusalOf(key)
        return all[key]!(input)
      },
    ])
    return {
      ...(Object.fromEntries(guarded) as unknown as Handlers),
      'GET /api/demo': () => this.#inTurn(() => this.#guide()),
      'POST /api/demo/outage': () => this.#inTurn(() => this.#breakShop()),
      'POST /api/demo/restart': ({ body }) => this.#inTurn(() => this.#restart(body.story)),
    }
  }

  open(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#api('POST /api/setup/welcomed', {})
      this.#desk = await addDeskShop(this.#api, this.root)
      this.#live = await addLiveShop(this.#api, this.root)
    })
  }

  async isDown(): Promise<boolean> {
    return (await this.#api('GET /api/projects/:id/health', { params: { id: this.#live.id } })).condition === 'down'
  }

  #inTurn<T>(act: () => Promise<T>): Promise<T> {
    const turn = this.#turn.then(act)
    this.#turn = turn.catch(() => {})
    return turn
  }

  async #guide(): Promise<Guide> {
    return {
      desk: await deskStory(this.#api, this.#desk.id, this.#desk.taskId),
      crew: await crewStory(this.#api, this.#live.id, this.commits),
      shopUrl: this.#live.url,
    }
  }

  async #breakShop(): Promise<void> {
    if (this.commits) return
    this.commits = await commitFault(this.#live)
    const body = { environment: 'production' } as const
    await this.#api('POST /api/projects/:id/deployments', { params: { id: this.#live.id }, body })
  }

  async #restart(story: StoryName): Promise<void> {
    const shop = story === 'desk' ? this.#desk : this.#live
    // The pause switch would hold the deploys that this waits for.
    await this.#api('PATCH /api/desk', { body: { isPaused: false } })
    try {
      await afterDeploys(this.#api, shop)
      await this.#api('DELETE /api/projects/:id', { params: { id: shop.id }, query: {} })
    } catch (error) {
      // It has gone already if the last restart failed.
      if (!(error instanceof NotFound)) throw error
    }
    if (story === 'desk') return void (this.#desk = await addDeskShop(this.#api, this.root))
    await endShop(this.root)
    this.commits = undefined
    this.#live = await addLiveShop(this.#api, this.root)
  }
}
