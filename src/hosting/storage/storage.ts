// What keeps this node's disk in step with the rest: its artifacts go out, and what was removed elsewhere goes here too.
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { errorMessage } from '../../contracts/errors.ts'
import { buckets } from '../../store/artifacts.ts'
import type { Hosting, Part } from '../hosting.ts'
import { SharedBucket } from './bucket.ts'
import { hasS3 } from './wanted.ts'

const FIRST_TIDY_MS = 1000
const TIDY_EVERY_MS = 5 * 60_000
const DAY_MS = 24 * 3600_000

const removed = () => import('../../crew/forge/managed/removed.ts')

export async function openStorage(hosting: Hosting): Promise<Part> {
  const { crew, settings, store } = hosting
  const bucket = hasS3(settings) ? new SharedBucket(settings, store) : undefined
  if (bucket) buckets.set(store, bucket)
  const inTurn = (act: () => Promise<void>): Promise<void> =>
    crew.desk
      .inTurn('storage', async () => (crew.desk.closing.aborted ? undefined : act()))
      .catch((error) => void (crew.desk.closing.aborted || console.error(errorMessage(error))))

  const tidy = (): Promise<void> =>
    inTurn(async () => {
      bucket?.dropOrphans()
      await (await import('../../crew/forge/managed/unfinished.ts')).settleDrafts(crew)
      await (await removed()).dropRemoved(crew)
      if (!settings.databaseUrl) return
      await (await import('../../crew/forge/checkpoints/release.ts')).tidyCheckpoints(crew)
      await dropOthersLeavings(hosting)
    })
  async function keepAppOf(runId: string): Promise<void> {
    const apps = store.db.selectFrom('runs').innerJoin('projects', 'projects.id', 'project_id').select('projects.id')
    const app = await apps.where('runs.id', '=', runId).where('projects.kind', '=', 'app').executeTakeFirst()
    if (app) bucket!.keepApp(app.id)
  }
  const timers = [setTimeout(tidy, FIRST_TIDY_MS).unref(), setInterval(tidy, TIDY_EVERY_MS).unref()]
  const unsubscribe = store.subscribe(({ runId: id, event }) => {
    if (bucket && event.type === 'run.status' && event.status !== 'running') keepAppOf(id).catch(console.error)
    if (event.type !== 'project.changed' && event.type !== 'project.removed') return
    bucket?.dropOrphans(id)
    void inTurn(async () => (await removed()).dropRemoved(crew, id))
  })
  bucket?.keepAll()
  return {
    close() {
      for (const timer of timers) clearTimeout(timer)
      unsubscribe()
      bucket?.close()
    },
  }
}

/** The folders of runs whose logs another node has deleted. */
async function dropOthersLeavings({ settings, store, crew }: Hosting): Promise<void> {
  const root = join(settings.home, 'artifacts')
  const old = (existsSync(root) ? readdirSync(root) : []).filter(
    (id) => (statSync(join(root, id), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < Date.now() - DAY_MS,
  )
  const { inBatches } = await import('../../desk/board/batches.ts')
  const logged = await inBatches(old, (ids) =>
    store.db.selectFrom('command_runs').select('run_id').distinct().where('run_id', 'in', ids).execute(),
  )
  const gone = new Set(old).difference(new Set(logged.map(({ run_id }) => run_id)))
  const running = await store.db.selectFrom('runs').select('id').where('status', '=', 'running').execute()
  for (const { id } of running) gone.delete(id)
  await (await import('../../desk/board/retention.ts')).deleteArtifacts(crew.desk, [...gone])
}
