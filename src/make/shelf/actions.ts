// What the user does to an app on the shelf, short of changing it.
import { basename, relative } from 'node:path'
import type { Shared, ShareOrder } from '../../contracts/api-make.ts'
import { VibeError } from '../../contracts/errors.ts'
import { buckets } from '../../store/artifacts.ts'
import type { AppFolder } from '../app/folder.ts'
import { openApp } from '../open.ts'
import { packageApp } from '../package/index.ts'
import { deleteApp, removeApp, restoreApp } from '../remove.ts'
import { undo } from '../undo.ts'
import { findApp, findRemoved } from './apps.ts'
import { isHostedUser, NOT_SET_UP } from './hosted.ts'
import { sessionOf, settingsOfApp } from './work.ts'
import type { Workshop } from './workshop.ts'

function idleApp({ store, queue }: Workshop, id: string): Promise<AppFolder> {
  queue.requireIdle(id)
  return findApp(store, id)
}

export async function openProject(shop: Workshop, id: string): Promise<void> {
  const { path } = await findApp(shop.store, id)
  const { env, isFenced } = await settingsOfApp(shop, path)
  if (isFenced)
    throw new VibeError(
      'refused',
      'Others decide what this app may do, so it is not opened on this machine. Download it instead.',
    )
  await openApp(path, env)
}

export async function goBack(shop: Workshop, id: string, version: number | undefined): Promise<void> {
  const { path } = await idleApp(shop, id)
  const { status, message } = await shop.attend(undo(await sessionOf(shop, path), path, version))
  buckets.get(shop.store)?.keepApp(id)
  if (status !== 'restored') throw new VibeError(status === 'failed' ? 'failed' : 'refused', message)
}

export async function removeProject(shop: Workshop, id: string): Promise<void> {
  const { path } = await idleApp(shop, id)
  await shop.attend(removeApp(await sessionOf(shop, path), path))
  await shop.store.commit(id, [], (tx) =>
    tx.updateTable('jobs').set({ is_cleared: 1 }).where('project_id', '=', id).execute(),
  )
}

export async function restoreProject(shop: Workshop, id: string): Promise<void> {
  const { path } = await findRemoved(shop.store, id)
  await shop.attend(restoreApp(await sessionOf(shop, path), path))
}

export async function deleteProject(shop: Workshop, id: string): Promise<void> {
  const { path } = await findRemoved(shop.store, id)
  await shop.attend(deleteApp(await sessionOf(shop, path), path))
}

export async function share(shop: Workshop, userId: string, id: string, order: ShareOrder): Promise<Shared> {
  const app = await idleApp(shop, id)
  const { file, bytes, note } = await shop.attend(
    packageApp(await settingsOfApp(shop, app.path), app.path, {
      ...order,
      signal: shop.closing,
      notSetUp: isHostedUser(userId) ? NOT_SET_UP : undefined,
    }),
  )
  buckets.get(shop.store)?.keepApp(id)
  return { name: basename(file), path: relative(app.path, file), bytes, note }
}
