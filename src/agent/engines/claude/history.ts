// How a stored conversation is tied to Claude Code's own history.
import { type Block, type Message, textBlock, textOf } from '../../../contracts/messages.ts'
import { clip } from '../../clip.ts'
import type { Place } from './reading.ts'

const ORIGIN = 'claude-code'
const MAX_STEP_CHARS = 2000
const MAX_RETOLD_CHARS = 200_000

/** Stored with each reply, as other providers' signatures are, and sent to no other provider. */
export const markOf = (place: Place): Block => ({
  type: 'thinking',
  thinking: '',
  signature: `${place.session} ${place.message}`,
  origin: ORIGIN,
})

export function placeOf(reply: Message | undefined): Place | undefined {
  const mark = reply?.content.filter((block) => block.type === 'thinking').find(({ origin }) => origin === ORIGIN)
  const [session, message] = mark?.signature.split(' ') ?? []
  return session && message ? { session, message } : undefined
}

/** One prompt for a conversation that Claude Code does not have: it deleted its copy, or another engine began it. */
export function retell([prompt, ...rest]: Message[]): Block[] {
  if (rest.length === 0) return prompt!.content
  const steps = rest.flatMap(({ role, content }) => content.flatMap((block) => describe(role, block)))
  const story = clip(steps.join('\n\n'), MAX_RETOLD_CHARS)
  return [...prompt!.content, textBlock(`The work has begun. Go on from the end of this record of it:\n\n${story}`)]
}

function describe(role: Message['role'], block: Block): string[] {
  if (block.type === 'text') return [`${role === 'user' ? 'The user' : 'You'} said: ${block.text}`]
  if (block.type === 'tool_use')
    return [`You called ${block.name}: ${clip(JSON.stringify(block.input), MAX_STEP_CHARS)}`]
  return block.type === 'tool_result' ? [`Result: ${clip(textOf(block.content), MAX_STEP_CHARS)}`] : []
}
