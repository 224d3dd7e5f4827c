import { newUser } from './cli.ts'
import { startDaemon } from './daemon.ts'
import { startPostgres } from './postgres.ts'

/** Real daemons, each with a home and a token of its own, on one new PostgreSQL. `env` goes to all of them. */
export async function openCluster(
  env = {},
  { names = ['a', 'b'], postgres: given = undefined, isDurable = false } = {},
) {
  await using stack = new AsyncDisposableStack()
  const postgres = given ?? stack.use(await startPostgres({ isDurable }))
  const databaseUrl = await postgres.newDatabase()
  const shared = { VIBEBOX_DATABASE_URL: databaseUrl, VIBEBOX_SECRET: crypto.randomUUID(), ...env }
  const [users, started] = [{}, []]
  stack.defer(async () => void (await Promise.all(started.map((node) => node.end('SIGKILL')))))

  /** Also starts a node again, in the home that it had. */
  async function start(name, more = {}) {
    const user = (users[name] ??= newUser({ ...shared, VIBEBOX_NODE: name }))
    const daemon = await startDaemon({ ...user, ...more })
    started.push(daemon)
    /** The body of a call that must succeed. */
    async function must(route, body?) {
      const reply = await daemon.api(route, body)
      if (reply.status !== 200) throw new Error(`${route} gave ${reply.status}: ${JSON.stringify(reply.body)}`)
      return reply.body
    }
    return { ...daemon, name, user, must }
  }

  const nodes = await Promise.all(names.map((name) => start(name)))
  const kept = stack.move()
  return { nodes, postgres, databaseUrl, shared, start, [Symbol.asyncDispose]: () => kept.disposeAsync() }
}
