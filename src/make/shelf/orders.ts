// What the user does to builds: asks for one, answers it, clears it away.
import { join } from 'node:path'
import type { z } from 'zod'
import type { Order, Reply } from '../../contracts/api-make.ts'
import { explain, VibeError } from '../../contracts/errors.ts'
import type { Caller } from '../../contracts/hosting/caller.ts'
import { requireStock } from '../../store/stock.ts'
import { newId } from '../../store/store.ts'
import { remove, writeAtomic } from '../../system/files.ts'
import { readSamples } from '../attachments.ts'
import { checkedRequest } from '../request.ts'
import { findApp } from './apps.ts'
import { describe } from './builds.ts'
import { type Job, newJob, saveJob, uploadsOf } from './jobs.ts'
import { findTrail } from './trail.ts'
import type { Workshop } from './workshop.ts'

function checkWords(request: string): void {
  try {
    checkedRequest(request, 'A list of my books')
  } catch (error) {
    // A refusal is no slip. It ends a build, whose screen has room for what can be done instead.
    if (explain(error).kind !== 'refused') throw error
  }
}

/** Whatever is wrong with the words or the files is said at once, while the user still has them in the box. */
export async function order(
  shop: Workshop,
  by: Caller,
  given: z.infer<typeof Order>,
  projectId?: string,
  id = newId(),
): Promise<{ id: string }> {
  // PostgreSQL's text cannot hold a NUL.
  const request = given.request.replaceAll('\0', ' ').trim()
  checkWords(request)
  const files = given.attachments.map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') }))
  await readSamples(files)
  await (projectId ? findApp(shop.store, projectId) : requireStock(shop.store, shop.store.db, 'projects', by))
  const uploads = JSON.stringify(files.map(({ name }) => name))
  const kind = projectId ? 'change' : 'make'
  const job = newJob({
    id,
    kind,
    request,
    uploads,
    project_id: projectId ?? null,
    user_id: by.userId,
    reply: JSON.stringify({ by }),
  })
  const folder = uploadsOf(shop.settings, job.id)
  try {
    for (const [index, { bytes }] of files.entries()) writeAtomic(join(folder, `${index}`), bytes, 0o600)
    await shop.queue.add(job)
  } catch (error) {
    remove(folder)
    throw error
  }
  return { id: job.id }
}

/** A build that a command began becomes a job when the page first acts on it. */
async function unfinishedJob({ store }: Workshop, id: string): Promise<Job> {
  const trail = await findTrail(store, id)
  const { status, kind, request, projectId } = await describe(store, trail)
  if (status === 'queued' || status === 'running' || status === 'delivered')
    throw new VibeError('refused', status === 'delivered' ? 'This is finished already.' : 'This is under way already.')
  const job = trail.job ?? newJob({ id, kind, request, run_id: id, status: 'ended' })
  return { ...job, project_id: projectId }
}

export async function goOn(shop: Workshop, by: Caller, id: string, reply: Reply): Promise<void> {
  const job = await unfinishedJob(shop, id)
  // The choice of a blueprint stands through a later try.
  const { blueprint = JSON.parse(job.reply).blueprint } = reply
  await shop.queue.add({ ...job, deaths: 0, reply: JSON.stringify({ ...reply, blueprint, by }) })
}

/** The app's folder stays, with the work so far. */
export async function clearAway(shop: Workshop, id: string): Promise<void> {
  await saveJob(shop.store, await unfinishedJob(shop, id), { is_cleared: 1, uploads: '[]' })
  remove(uploadsOf(shop.settings, id))
}

/** What the user has seen and need not come back to leaves the list. A request keeps its place while it holds files. */
export async function markSeen(shop: Workshop, id: string): Promise<void> {
  const trail = await findTrail(shop.store, id)
  const { job } = trail
  if (job?.is_cleared) return
  const { status, unmatched } = await describe(shop.store, trail)
  if (status === 'delivered' && job) await saveJob(shop.store, job, { is_cleared: 1 })
  else if (status === 'refused' || (unmatched && (!job || job.uploads === '[]'))) await clearAway(shop, id)
}
