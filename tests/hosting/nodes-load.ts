import { expect } from 'bun:test'
import { until as soon } from '../support/daemon.ts'

/** Asking a daemon costs more than most waits are worth. */
export const until = (look) => soon(async () => (await look()) || Bun.sleep(130))

/** A model that names the project of its turn, after `delayMs`. `holds` keeps requests unanswered. */
export function answering(delayMs = 30) {
  const state = { holds: undefined, held: 0 }
  async function turn(request) {
    const text = JSON.stringify(request.messages)
    const [project] = text.match(/shop\d+(?=-)/)
    if (state.holds?.(project)) return (state.held++, { content: [], fault: 'hang' })
    await Bun.sleep(delayMs)
    return `Noted for ${project}.`
  }
  return Object.assign(state, { turn })
}

/** Writes to each project in turn, through whichever node takes it, and sends a message again until one has. */
export function chatLoad(nodes, projects, everyMs) {
  const accepted = projects.map(() => [])
  const statuses = new Set()
  let isOn = true
  async function write(project, index) {
    for (let tries = 0; isOn;) {
      const text = `shop${index}-${accepted[index].length}`
      for (let reply; reply?.status !== 200; await Bun.sleep(everyMs)) {
        const node = nodes()[tries++ % nodes().length]
        reply = await node.api(`POST /api/projects/${project}/chat`, { text, key: text }).catch(() => undefined)
        statuses.add(reply?.status)
        if (reply?.status === 200) accepted[index].push({ id: reply.body.id, text })
      }
    }
  }
  const writing = Promise.all(projects.map(write))
  return {
    accepted,
    statuses,
    /** Resolves once every project has had this many more. */
    more(count) {
      const goals = accepted.map((list) => list.length + count)
      return until(() => accepted.every((list, index) => list.length >= goals[index]))
    },
    stop: () => ((isOn = false), writing),
  }
}

/** Every accepted message is there once, and was answered, in the order in which it was sent. */
export async function expectAllAnswered(db, projects, accepted) {
  await until(
    async () => !(await db.selectFrom('chat_messages').select('id').where('status', '=', 'waiting').executeTakeFirst()),
  )
  for (const [index, project] of projects.entries()) {
    const messages = await db
      .selectFrom('chat_messages')
      .innerJoin('timeline as said', 'said.id', 'chat_messages.id')
      .leftJoin('timeline as reply', (join) =>
        join.on(({ eb, fn, val }) =>
          eb('reply.key', '=', fn('concat', [eb.cast(val(`${project} reply `), 'text'), 'turn'])),
        ),
      )
      .select(['said.id', 'said.text', 'status', 'reply.text as reply'])
      .where('chat_messages.project_id', '=', project)
      .where('said.text', 'like', 'shop%')
      .orderBy('reply.id')
      .orderBy('said.id')
      .execute()
    expect(messages).toEqual(
      accepted[index].map((sent) => ({ ...sent, status: 'answered', reply: `Noted for shop${index}.` })),
    )
  }
}
