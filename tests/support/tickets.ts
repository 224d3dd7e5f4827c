import { openCrew } from './crew.ts'

/** Crew with its form and its API open. */
export async function openSupport(env = {}, files = undefined) {
  const rig = await openCrew(env, files)
  const [own, door] = [`/api/projects/${rig.project}`, `${rig.url}/public/support/${rig.project}`]
  await rig.must(`PATCH ${own}/support`, { name: 'Sums & Co', isFormOpen: true, isApiOpen: true })
  const { key } = await rig.must(`POST ${own}/support/key`)
  const tickets = (query = '') => rig.must(`GET ${own}/tickets${query}`)
  return Object.assign(rig, {
    own,
    door,
    key,
    tickets,
    ticket: async (number) =>
      rig.must(`GET /api/tickets/${(await tickets()).find((card) => card.number === number).id}`),
    async post(body, headers = {}) {
      const response = await fetch(`${door}/tickets`, {
        method: 'POST',
        headers: { authorization: `Bearer ${key}`, ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      })
      return { status: response.status, headers: response.headers, body: await response.json() }
    },
    decide: async ({ id }, decision) => (await rig.must(`POST /api/reviews/${id}`, decision), rig.idle()),
    lines: async (list = 'timeline') => (await rig.must(`GET ${own}/${list}`)).map(({ text }) => text).toReversed(),
  })
}
