// The files of this node that are read later. A key is `KIND/OWNER/…`, where the owner is a run or a project.
import { existsSync, readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { evidenceOf } from '../../make/shelf/apps.ts'
import type { Store } from '../../store/store.ts'
import { filesOf } from '../../system/errand.ts'
import { realPath } from '../../system/files.ts'
import type { Settings } from '../../system/settings.ts'

export interface Local {
  key: string
  /** Below its owner's folder it must lead through no link, since a sandbox may have written there. */
  path: string
}

export const inHome = ({ home }: Settings, path: string): Local => {
  const key = relative(home, path)
  return { key, path: join(realPath(home), key) }
}

export const appKey = (id: string, path: string): string => join('apps', id, path)

export async function filesOfApp(store: Store, id: string): Promise<Local[]> {
  const { folder, paths } = await evidenceOf(store, id)
  return paths.map((path) => ({ key: appKey(id, path), path: join(folder, path) }))
}

function below(folder: string, depth: number): string[] {
  if (depth === 0) return [folder]
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []
  return entries
    .filter((entry) => depth === 1 || entry.isDirectory())
    .flatMap(({ name }) => below(join(folder, name), depth - 1))
}

/** An owner's files at a time. */
export async function* allLocal(settings: Settings, store: Store): AsyncGenerator<Local[]> {
  const at = (name: string, depth: number): string[] => below(join(settings.home, name), depth)
  for (const folder of at('artifacts', 1)) {
    const runId = relative(join(settings.home, 'artifacts'), folder)
    const rows = await store.db.selectFrom('artifacts').select('path').where('run_id', '=', runId).execute()
    yield rows.map(({ path }) => inHome(settings, join(folder, path)))
  }
  for (const folder of at('deploys', 1)) yield below(folder, 2).map((each) => inHome(settings, filesOf(each).output))
  for (const folder of at('service-logs', 1))
    yield below(folder, 1)
      .filter((path) => path.endsWith('.log'))
      .map((path) => inHome(settings, path))
  const apps = store.db.selectFrom('projects').select('id').where('kind', '=', 'app')
  for (const { id } of await apps.where('seat', store.node ? '=' : 'is', store.node).execute())
    yield await filesOfApp(store, id)
}
