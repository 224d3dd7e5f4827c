import { ModelError, type ModelProblem } from '../../../models/model.ts'
import { MAX_WAIT_MS } from '../../../models/retry.ts'
import { HOW_TO_LOG_IN, type Started } from './launch.ts'
import type { Retry } from './protocol.ts'

const PROBLEMS: Record<string, ModelProblem> = { billing_error: 'no-credit', model_not_found: 'unknown-model' }

export class UsageLimit extends Error {
  /** Absent if the service named no time, or one that has passed. */
  readonly until: Date | undefined

  constructor(resetsAtMs = 0) {
    super('Claude Code has reached its usage limit.')
    this.until = resetsAtMs > Date.now() ? new Date(resetsAtMs) : undefined
  }
}

function badLogin(login: Started['login']): ModelError {
  const message =
    login === 'variable'
      ? "Claude Code's key was not accepted. Correct ANTHROPIC_API_KEY, or log in to Claude Code."
      : `Claude Code's login was not accepted. ${HOW_TO_LOG_IN}`
  return new ModelError('bad-key', message)
}

/** Why not to sit through Claude Code's retries, if there is a reason. */
export function hopeless(retry: Retry, login: Started['login']): Error | undefined {
  const { error, attempt, retry_delay_ms, usage_limit } = retry
  // Claude Code renews a login of its own by retrying once.
  if (error === 'authentication_failed' && (login === 'variable' || attempt > 1)) return badLogin(login)
  if (usage_limit) return new UsageLimit(usage_limit.resets_at * 1000)
  return error === 'rate_limit' && retry_delay_ms > MAX_WAIT_MS
    ? new UsageLimit(Date.now() + retry_delay_ms)
    : undefined
}

/** None of these is one that the loop retries, since Claude Code has done that. */
export function failure(kind: string | undefined, text: string, login: Started['login'], resetsAt?: number): Error {
  if (kind === 'rate_limit' || resetsAt) return new UsageLimit(resetsAt && resetsAt * 1000)
  if (kind === 'authentication_failed') return badLogin(login)
  return new ModelError(PROBLEMS[kind ?? ''] ?? 'rejected', `Claude Code failed: ${text}`)
}
