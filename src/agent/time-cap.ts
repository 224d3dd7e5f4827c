import { VibeError } from '../contracts/errors.ts'
import { pendingApprovals } from '../store/approvals.ts'
import type { AgentOptions } from './agent.ts'
import { type Stopped, stopped } from './caps.ts'

const MAX_TICK_MS = 1000
const LEAST_TICKS = 10

/**
 * Gives `work` a signal that also fires when the run is lost, or after `caps.maxMinutes`. Ticks are counted, not the
 * clock, so that neither a wait for the user nor a computer's sleep uses the time up.
 */
export async function withTimeCap<T>(
  { run, caps, signal }: Pick<AgentOptions, 'run' | 'caps' | 'signal'>,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | Stopped> {
  const minutes = caps?.maxMinutes ?? Infinity
  const reason = `Stopped at the limit of ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}, with the work unfinished.`
  const overdue = new AbortController()
  const outer = AbortSignal.any(signal ? [signal, run.lost] : [run.lost])
  let leftMs = minutes * 60_000
  const tickMs = Math.min(MAX_TICK_MS, leftMs / LEAST_TICKS)
  const tick = async (): Promise<void> => {
    const waitsFor = await pendingApprovals(run).catch(() => [])
    if (waitsFor.length === 0 && (leftMs -= tickMs) <= 0) overdue.abort(new VibeError('cancelled', reason))
  }
  const timer = Number.isFinite(minutes) ? setInterval(tick, tickMs) : undefined
  try {
    return await work(AbortSignal.any([outer, overdue.signal]))
  } catch (error) {
    outer.throwIfAborted()
    if (overdue.signal.aborted) return await stopped(run, 'time-cap', reason)
    throw error
  } finally {
    clearInterval(timer)
  }
}
