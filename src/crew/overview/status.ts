// How a project stands, from its rows alone. It holds figures and Crew's own words, and never a stranger's.
import { dollars } from '../../agent/caps.ts'
import type { Environment } from '../../contracts/crew/core.ts'
import { OPEN_MISSION } from '../../contracts/crew/missions.ts'
import type { Crew } from '../crew.ts'
import { hasTarget } from '../deploy/deployments.ts'
import { listRows, short, SUCCEEDED } from '../deploy/records.ts'
import { listIncidents, readHealth } from '../monitor/health.ts'
import { GENERAL } from '../settings.ts'
import { spentToday } from './spend.ts'

const SHOWN_MISSIONS = 20

type Section = (crew: Crew, projectId: string) => Promise<string>

const tally = (rows: { name: string; count: unknown }[]): string =>
  rows.map(({ name, count }) => `${count} ${name}`).join(', ') || 'none'

const atMinute = (time: string): string => `${time.slice(0, 16).replace('T', ' ')} UTC`

/** A deployment's note is left out, since it can quote a log. */
async function describeDeployments(crew: Crew, projectId: string, environment: Environment): Promise<string> {
  const [latest] = await listRows(crew.store.db, projectId, { environment, limit: 1 })
  if (!latest) return (await hasTarget(crew, projectId, environment)) ? 'nothing deployed yet' : 'not set up'
  const [running = latest] = await listRows(crew.store.db, projectId, { environment, statuses: SUCCEEDED, limit: 1 })
  const shown = running.id === latest.id ? [latest] : [latest, running]
  return shown
    .map(({ commit_id, status, created_at }) => `${short(commit_id)} ${status} (${atMinute(created_at)})`)
    .join('; before that ')
}

const SECTIONS: Record<string, Section> = {
  async Missions({ store }, projectId) {
    const open = await store.db
      .selectFrom('missions')
      .select(['specialist', 'title', 'status'])
      .where('project_id', '=', projectId)
      .where('status', 'in', OPEN_MISSION)
      .where('specialist', '!=', 'support')
      .orderBy('id', 'desc')
      .limit(SHOWN_MISSIONS)
      .execute()
    return (
      open.map(({ specialist, title, status }) => `${specialist} on "${title}" (${status})`).join('; ') || 'none open'
    )
  },
  async Tasks({ store }, projectId) {
    const tasks = store.db.selectFrom('tasks').select(({ fn }) => ['status as name', fn.countAll().as('count')])
    return tally(await tasks.where('project_id', '=', projectId).groupBy('status').orderBy('status').execute())
  },
  async 'Reviews waiting'({ store }, projectId) {
    const reviews = store.db.selectFrom('reviews').select(({ fn }) => ['kind as name', fn.countAll().as('count')])
    return tally(
      await reviews
        .where((row) => row.and({ project_id: projectId, status: 'pending' }))
        .groupBy('kind')
        .orderBy('kind')
        .execute(),
    )
  },
  async 'Open tickets'({ store }, projectId) {
    const tickets = store.db.selectFrom('tickets').select(({ fn }) => fn.countAll().as('count'))
    const open = tickets.where((row) => row.and({ project_id: projectId, status: 'open' }))
    return `${(await open.executeTakeFirstOrThrow()).count}`
  },
  Staging: (crew, projectId) => describeDeployments(crew, projectId, 'staging'),
  Production: (crew, projectId) => describeDeployments(crew, projectId, 'production'),
  async Health(crew, projectId) {
    const { condition, uptime, latencyMs, monitors, watches } = await readHealth(crew, projectId)
    if (monitors.length + watches.length === 0) return 'not monitored'
    const figures = [
      // Rounded down, so that an outage never reads as 100%.
      uptime !== null && `uptime ${Math.floor(uptime * 10_000) / 100}% of the time watched in the last 24 hours`,
      latencyMs !== null && `latency ${latencyMs} ms on average`,
    ]
    return [`production is ${condition === 'unknown' ? 'not checked lately' : condition}`, ...figures]
      .filter(Boolean)
      .join(', ')
  },
  async Incidents(crew, projectId) {
    const all = await listIncidents(crew, projectId)
    const open = all
      .filter(({ endedAt }) => !endedAt)
      .map(({ environment, startedAt }) => `open in ${environment} since ${atMinute(startedAt)}`)
    const ended = all.find(({ endedAt }) => endedAt)?.endedAt
    return [open.join('; ') || 'none open', ...(ended ? [`the last one ended ${atMinute(ended)}`] : [])].join('; ')
  },
  async 'Spent today'(crew, projectId) {
    return `${dollars(await spentToday(crew, projectId))} of ${dollars((await GENERAL.read(crew, projectId)).dailyCostUsd)}`
  },
}

/** A Markdown list. */
export async function describeStatus(crew: Crew, projectId: string): Promise<string> {
  const lines = Object.entries(SECTIONS).map(async ([name, read]) => `- ${name}: ${await read(crew, projectId)}`)
  return (await Promise.all(lines)).join('\n')
}
