// A real node on a PostgreSQL that syncs each commit, with a model that answers at once.
import { join } from 'node:path'
import { Client as Postgres } from 'pg'
import { VibeError } from '../src/contracts/errors.ts'
import { findDaemon } from '../src/server/address.ts'
import { type Client, clientOf } from '../src/server/client.ts'
import { remove } from '../src/system/files.ts'
import { INSTALL_DIR } from '../src/system/settings.ts'
import { exportOf } from '../tests/support/desk-export.ts'

// By paths that the type checker does not follow, since the tests' code has no annotations.
const support = (name: string) => import(join(INSTALL_DIR, 'tests/support', name))

export interface Bench {
  api: Client
  /** The daemon's and the database's. */
  pids: [number, number]
  /** Of another database on the same server. */
  bareUrl: string
  sql<Row>(text: string): Promise<Row>
  addProjects(count: number): Promise<string[]>
  /** Resolves with the time at which the next request reaches the model. */
  asked(): Promise<number>
}

export async function openBench(after: AsyncDisposableStack, flags: string[] = []): Promise<Bench> {
  const [{ startPostgres }, { scriptedModel }, { newUser }, { repository, SUMS }] = await Promise.all(
    ['postgres.ts', 'scripted-model.ts', 'cli.ts', 'repository.ts'].map(support),
  )
  const postgres = after.use(await startPostgres({ isDurable: true, flags }))
  let arrival = Promise.withResolvers<number>()
  const model = after.use(scriptedModel([], undefined, () => (arrival.resolve(performance.now()), 'Noted.')))
  const [databaseUrl, folder] = [await postgres.newDatabase(), repository(SUMS)]
  const env = newUser({ ...model.env, VIBEBOX_DATABASE_URL: databaseUrl, VIBEBOX_SECRET: crypto.randomUUID() })
  for (const path of [env.HOME, folder]) after.adopt(path, remove)
  const daemon = Bun.spawn([join(INSTALL_DIR, 'bin/vibebox'), 'serve', '--port', '0'], { env })
  after.defer(async () => void (daemon.kill(), await daemon.exited))
  await daemon.stdout.getReader().read()
  const api = clientOf((await findDaemon(join(env.HOME, '.vibebox')))!)
  const client = after.adopt(new Postgres(databaseUrl), (own) => own.end())
  await client.connect()
  return {
    api,
    pids: [daemon.pid, postgres.pid()],
    bareUrl: await postgres.newDatabase(),
    sql: async (text) => (await client.query(text)).rows?.[0],
    asked: () => (arrival = Promise.withResolvers()).promise,
    addProjects: (length) =>
      Array.fromAsync({ length }, async () => {
        const file = exportOf(folder, [], 'Product')
        await api('POST /api/desk/import', { body: { json: JSON.stringify(file) } })
        return file.projects[0]!.id
      }),
  }
}

export async function chat({ api }: Bench, id: string): Promise<void> {
  const message = await api('POST /api/projects/:id/chat', { params: { id }, body: { text: 'Hello' } })
  for (let looks = 0; looks < 300; looks++) {
    await Bun.sleep(100)
    const { status, reply } = await api('GET /api/chat/:id', { params: message })
    if (status === 'answered') return
    if (status !== 'waiting') throw new VibeError('failed', `The orchestrator did not answer: ${reply}`)
  }
  throw new VibeError('failed', 'The orchestrator did not answer within half a minute.')
}
