// What a deploy target says of its service.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { errorMessage } from '../../contracts/errors.ts'
import { newId } from '../../store/store.ts'
import { remove } from '../../system/files.ts'
import type { Crew } from '../crew.ts'
import { askTarget, recentDeployments, saveLogs } from '../deploy/deployments.ts'
import { SUCCEEDED } from '../deploy/records.ts'
import { isExpected } from '../jobs.ts'
import { readBurst } from './bursts.ts'
import { logsFolder } from './log-lines.ts'
import { isBad, lastIncident, type Look, type MonitorRow } from './records.ts'

export function logFile({ settings }: Crew, projectId: string, name: string): string {
  const folder = join(logsFolder(settings), projectId)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return join(folder, `${name}.log`)
}

async function wasDeployedSince(crew: Crew, { project_id, environment }: MonitorRow, time: string): Promise<boolean> {
  const deployments = await recentDeployments(crew, project_id, environment)
  return deployments.some(({ status, endedAt }) => SUCCEEDED.includes(status) && endedAt! > time)
}

async function lookAtStatus(crew: Crew, watch: MonitorRow, signal: AbortSignal): Promise<Look> {
  const { isRunning, detail = 'There is no target.' } =
    (await askTarget(crew, watch.project_id, watch.environment, signal)) ?? {}
  if (isRunning) return { condition: 'up', detail }
  // A service that has never run has no outage.
  const hasRun = watch.condition !== 'unknown' || (await wasDeployedSince(crew, watch, ''))
  return { condition: isRunning === false && hasRun ? 'down' : 'unknown', detail }
}

/** Errors from an outage that is known, or from before its fix, must neither prolong it nor start another. */
async function areErrorsExplained(crew: Crew, watch: MonitorRow): Promise<boolean> {
  const { project_id: projectId, environment } = watch
  const checkedAt = watch.checked_at ?? ''
  if (isBad(watch)) return wasDeployedSince(crew, watch, checkedAt)
  const incident = await lastIncident(crew.store.db, projectId, environment)
  return incident !== undefined && (incident.ended_at === null || incident.ended_at > checkedAt)
}

async function lookAtLogs(crew: Crew, watch: MonitorRow, signal: AbortSignal): Promise<Look> {
  const file = logFile(crew, watch.project_id, newId())
  try {
    if (!(await saveLogs(crew, watch.project_id, watch.environment, file, signal)))
      return { condition: 'unknown', detail: 'The target gives no logs.' }
    const { burst, reading } = await readBurst(file, signal, JSON.parse(watch.data) ?? undefined)
    const data = JSON.stringify(reading)
    return burst > 0 && !(await areErrorsExplained(crew, watch))
      ? { condition: 'down', detail: `${burst} new errors or stack traces since the last look.`, data }
      : { condition: 'up', detail: 'No burst of new errors.', data }
  } finally {
    remove(file)
  }
}

/** A platform that does not answer says nothing about the service. */
export function lookAtTarget(crew: Crew, watch: MonitorRow, signal: AbortSignal): Promise<Look> {
  return (watch.kind === 'logs' ? lookAtLogs : lookAtStatus)(crew, watch, signal).catch((error) => {
    if (signal.aborted || !isExpected(error)) throw error
    return { condition: 'unknown', detail: errorMessage(error) }
  })
}
