import type { Usage } from '../contracts/usage.ts'
import type { ModelRequest, Reply } from '../models/model.ts'
import { withRetries } from '../models/retry.ts'
import { startDrafting } from '../store/drafts.ts'
import { addSpend, chargeIfLost } from '../store/spend.ts'
import type { Agent } from './agent.ts'

/** Records the cost of a reply that is not kept. */
export function recordLoss({ run, model }: Agent, usage: Usage): Promise<void> {
  return run
    .write([], (tx) => addSpend(tx, run, model.name, usage))
    .catch((error) => chargeIfLost(run, model.name, usage, error))
}

function retrying<T>({ run, signal }: Agent, once: () => Promise<T>): Promise<T> {
  return withRetries(once, {
    signal,
    onRetry: (reason, waitMs) => run.emit({ type: 'model.retrying', reason, waitMs }),
  })
}

export const prepareModel = (agent: Agent): Promise<void> => retrying(agent, () => agent.model.prepare(agent.signal))

/** Gets one whole reply. The caller stores it with its cost; attempts that broke off are accounted for here. */
export function ask(agent: Agent, request: ModelRequest): Promise<Reply> {
  return retrying(agent, () => attempt(agent, request))
}

async function attempt(agent: Agent, request: ModelRequest): Promise<Reply> {
  const { run, model, conversation, signal, redactor } = agent
  let text = ''
  let lost: Usage | undefined
  const drafting = startDrafting(run, conversation, () => redactor.unfinished(text))
  try {
    const reply = await model.reply(request, {
      signal,
      onText: (piece) => (text += piece),
      onLoss: (usage) => (lost = usage),
    })
    return redactor.json(reply)
  } catch (error) {
    drafting.save()
    if (lost) await recordLoss(agent, lost)
    throw error
  } finally {
    await drafting.stop()
  }
}
