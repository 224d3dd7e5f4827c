import { type Block, textBlock } from '../contracts/messages.ts'
import { type FollowUp, waitingFollowUps } from '../store/follow-ups.ts'
import type { Agent } from './agent.ts'

export const followUpsFor = async ({ run, unattended }: Agent): Promise<FollowUp[]> =>
  unattended ? [] : waitingFollowUps(run)

/**
 * Adds what the user has written since, if anything. `ending` holds the results of a reply that would have ended the
 * conversation: they are stored with the message, so that a crash leaves it either ended or reopened.
 */
export async function passOnFollowUps(agent: Agent, ending?: Block[]): Promise<boolean> {
  const { transcript, redactor, finishWith } = agent
  const followUps = await followUpsFor(agent)
  if (followUps.length === 0) return false
  const said = followUps.map(({ content }) => redactor.text(content))
  const content = [...(ending ?? []), ...said.map((text) => textBlock(`A message from the user:\n${text}`))]
  if (ending && finishWith) content.push(textBlock(`See to that, and then end by calling ${finishWith} again.`))
  await transcript.append({ role: 'user', content, details: { said } }, undefined, followUps)
  return true
}
