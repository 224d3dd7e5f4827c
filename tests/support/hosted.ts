import { newUser } from './cli.ts'
import { clientOf, startDaemon } from './daemon.ts'
import { freePort } from './port.ts'

export const PASSWORD = 'a long enough password'

/** The code in a one-time link. */
export const codeIn = (link) => new URL(link).hash.split('=')[1]

/** `clientOf`, and `must`: the body of a call that must succeed. */
export function userAt(url, token = '') {
  const client = clientOf({ url, token })
  async function must(route, body?) {
    const reply = await client.api(route, body)
    if (reply.status !== 200) throw new Error(`${route} gave ${reply.status}: ${JSON.stringify(reply.body)}`)
    return reply.body
  }
  return { ...client, must }
}

/** Makes the first account on a hosted daemon that is running, given its own `{url, token}`. */
export async function signUp({ url, token }) {
  const [machine, stranger] = [userAt(url, token), userAt(url)]
  async function join(link, name) {
    const email = `${name.toLowerCase().replaceAll(' ', '-')}@example.com`
    const joined = await stranger.must('POST /auth/accounts', { code: codeIn(link), name, email, password: PASSWORD })
    const user = userAt(url, joined.token)
    return {
      ...user,
      ...(await user.must('GET /api/me')),
      /** The same user on another node. */
      at: (node) => userAt(node.url, joined.token),
      /** An address that signs a browser in as this user, and opens `path`. */
      link: async (path = '/') => `${url}${path}#code=${codeIn((await user.must('POST /api/me/pairings')).url)}`,
    }
  }
  const operator = await join((await machine.must('POST /api/owner-links')).url, 'Operator')
  return {
    url,
    /** With the daemon's own token. */
    machine,
    /** Signed out. */
    stranger,
    operator,
    /** Another signed-in user. With `project`, they have `role` in it. */
    async invite(name, project = undefined, role = 'member') {
      const route = project ? `POST /api/projects/${project}/invitations` : 'POST /api/invitations'
      return join((await operator.must(route, { role })).url, name)
    },
  }
}

/** A real hosted daemon on loopback, with a signed-in operator. */
export async function openHosted(env = {}) {
  const port = freePort()
  const user = newUser({ VIBEBOX_URL: `http://127.0.0.1:${port}`, VIBEBOX_PORT: `${port}`, ...env })
  const daemon = await startDaemon(user, [])
  const accounts = await signUp(daemon).catch((error) => daemon.end().then(() => Promise.reject(error)))
  return { ...accounts, user, end: daemon.end, [Symbol.asyncDispose]: () => daemon.end() }
}
