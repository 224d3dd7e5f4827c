import { type Model, ModelError } from '../../models/model.ts'
import { MAX_WAIT_MS } from '../../models/retry.ts'
import { OverLimit } from '../../store/allowance.ts'
import { runAgent } from '../loop.ts'
import { withTimeCap } from '../time-cap.ts'
import type { Tool } from '../tool.ts'
import { askUserTool } from '../tools/ask-user.ts'
import { workspaceTools } from '../tools/index.ts'
import { type Engine, type Paused, pausedBy, pausedFor, type Work } from './engine.ts'

export function builtInEngine(model: Model): Engine {
  return {
    name: 'built-in',
    model,
    redactor: model.redactor,
    work: (work) =>
      withTimeCap(work, (signal) => runAgent({ ...work, model, signal, tools: toolsFor(work) })).catch(pauseAtLimit),
  }
}

export function toolsFor({ workspace, unattended, tools }: Work): Tool[] {
  if (!workspace) return tools
  const all = [...workspaceTools(workspace), ...(unattended ? [] : [askUserTool]), ...tools]
  return all.filter(({ mutates }) => !(mutates && workspace.isReadOnly))
}

/** A fault of the service, or an empty account, is no limit: waiting would not end it. */
function pauseAtLimit(error: unknown): Paused {
  if (error instanceof OverLimit) return pausedBy(error)
  if (!(error instanceof ModelError)) throw error
  const { retryAfterMs = 0, isRateLimit } = error.hints
  const namesFarReset = retryAfterMs > MAX_WAIT_MS && (error.problem === 'busy' || error.problem === 'no-credit')
  if (!isRateLimit && !namesFarReset) throw error
  return pausedFor(namesFarReset ? retryAfterMs : undefined)
}
