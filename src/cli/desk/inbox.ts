import type { ClientInput } from '../../contracts/api.ts'
import type { InboxItem } from '../../contracts/api-desk.ts'
import { refusal, VibeError } from '../../contracts/errors.ts'
import { type Api, ofId, type Reply } from './call.ts'
import { findTask, taskWord } from './find.ts'
import { chosen } from './follow.ts'
import { itemText, paragraphs } from './text.ts'

export async function list(api: Api): Promise<Reply> {
  const items = await api('GET /api/inbox', {})
  return { json: { items }, text: paragraphs(...items.map(itemText)) || 'No agent is waiting for you.' }
}

async function decide(
  api: Api,
  name: string,
  bodyFor: (item: InboxItem) => ClientInput<'POST /api/inbox/:id'>['body'],
): Promise<Reply> {
  const [id, all] = [await findTask(api, name), await api('GET /api/inbox', {})]
  const [item, ...others] = all.filter((each) => each.id === id || each.taskId === id)
  if (!item) throw refusal('Nothing waits for that answer. It was given already, or its agent has ended.')
  if (others.length > 0)
    throw new VibeError(
      'usage',
      paragraphs('That task asks several things. Say which:', ...[item, ...others].map(itemText)),
    )
  const body = bodyFor(item)
  await api('POST /api/inbox/:id', { ...ofId(item.id), body })
  const status = body.answers ? 'answered' : body.approved ? 'approved' : 'denied'
  const word = await taskWord(api, { id: item.taskId, projectId: item.projectId, number: item.taskNumber })
  const text = `You have ${status} this: ${item.questions[0]?.question ?? item.subject}\nNext:  vibebox task wait ${word}`
  return { json: { id: item.id, taskId: item.taskId, status }, text }
}

export const approve = (api: Api, name: string, { remember }: { remember?: boolean }): Promise<Reply> =>
  decide(api, name, () => ({ approved: true, remember }))

export const deny = (api: Api, name: string, note: string | undefined): Promise<Reply> =>
  decide(api, name, () => ({ approved: false, note }))

export const answer = (api: Api, name: string, typed: string[]): Promise<Reply> =>
  decide(api, name, (item) => {
    // Otherwise an answer of "no" to a request for permission would approve it.
    if (item.questions.length !== typed.length)
      throw new VibeError(
        'usage',
        `That takes ${item.questions.length > 0 ? 'one answer for each question, in quotes' : 'approve or deny'}.\n${itemText(item)}`,
      )
    return { approved: true, answers: item.questions.map((question, at) => chosen(question, typed[at]!)) }
  })
