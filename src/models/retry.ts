import { setTimeout as sleep } from 'node:timers/promises'
import { ModelError, type ModelProblem } from './model.ts'

export const RETRIES: Partial<Record<ModelProblem, number>> = { unreachable: 4, 'broken-reply': 4, busy: 6 }
export const MAX_WAIT_MS = 120_000
const FIRST_WAIT_MS = 500
const JITTER = 0.25

export interface RetryOptions {
  signal: AbortSignal
  onRetry(reason: string, waitMs: number): Promise<void>
}

/** `retry-after` is either seconds or a date. */
export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') || undefined
  const readings = [
    Number(headers?.get('retry-after-ms') || undefined),
    Number(after) * 1000,
    Date.parse(after ?? '') - Date.now(),
  ]
  const wait = readings.find(Number.isFinite)
  return wait === undefined ? undefined : Math.max(0, wait)
}

export async function withRetries<T>(attempt: () => Promise<T>, { signal, onRetry }: RetryOptions): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt()
    } catch (error) {
      if (!(error instanceof ModelError && error.problem in RETRIES)) throw error
      if (retries === RETRIES[error.problem])
        throw new ModelError(
          error.problem,
          `${error.message} VibeBox tried ${retries + 1} times. Try again later.`,
          error.hints,
        )
      const leastMs = error.hints.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retries
      if (leastMs > MAX_WAIT_MS) throw tooLongToWait(error.problem, leastMs)
      const waitMs = Math.ceil(leastMs * (1 + JITTER * Math.random()))
      await onRetry(error.message, waitMs)
      await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted())
    }
  }
}

function tooLongToWait(problem: ModelProblem, waitMs: number): ModelError {
  const [asked, limit] = [waitMs, MAX_WAIT_MS].map((ms) => Math.ceil(ms / 60_000))
  const message = `The AI service asks for a pause of ${asked} minutes, and VibeBox waits ${limit} at most. Try again after that.`
  return new ModelError(problem, message, { retryAfterMs: waitMs })
}
