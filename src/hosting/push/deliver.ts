// One round of sending to one device. Whichever node moves its `not_before` has the round.
import type { PushKind, PushMessage } from '../../contracts/hosting/phone.ts'
import type { Db } from '../../store/database.ts'
import { holdsRole } from '../../store/members.ts'
import type { Tables } from '../../store/tables.ts'
import { stillGood } from '../accounts/callers.ts'
import type { Hosting } from '../hosting.ts'
import { payloadOf } from './message.ts'
import { type Device, LIFE_MS, type Notice, send, SEND_MS } from './send.ts'

/** More than this of one kind go as one. */
const MAX_SINGLY = 3
/** After a node's death, another takes the round over this much later. */
const LEASE_MS = (3 * MAX_SINGLY + 1) * SEND_MS
/** Between two rounds, so that a burst gathers. */
const REST_MS = 1000
const LONGEST_RETRY_MS = 60 * 60_000

type Row = Tables['push_notices']

const SUMS: Record<PushKind, string> = {
  alerts: 'alerts',
  finished: 'things have finished',
  approvals: 'things wait for you',
}

const after = (ms: number): string => new Date(Date.now() + ms).toISOString()

export async function dropDevice(db: Db, id: string): Promise<void> {
  await db.deleteFrom('push_devices').where('id', '=', id).execute()
  await db.deleteFrom('push_notices').where('device_id', '=', id).execute()
}

async function isDue(
  db: Db,
  { user_id, kinds }: Device,
  { kind, project_id, about, created_at }: Row,
): Promise<boolean> {
  if (created_at < after(-LIFE_MS) || !JSON.parse(kinds).includes(kind)) return false
  if (project_id && !(await holdsRole(db, project_id, user_id, kind === 'approvals' ? 'member' : 'viewer')))
    return false
  if (!about) return true
  const [review, approval] = (['reviews', 'approvals'] as const).map((table) =>
    db.selectFrom(table).select('id').where('id', '=', about).where('status', '=', 'pending'),
  )
  return (await review!.unionAll(approval!).executeTakeFirst()) !== undefined
}

function sumOf(rows: Row[]): Notice {
  const { kind, project_id, message, created_at } = rows.at(-1)!
  const latest: PushMessage = JSON.parse(message)
  const isOfOne = project_id !== null && rows.every((row) => row.project_id === project_id)
  const path = isOfOne ? `/phone/${project_id}${kind === 'approvals' ? '/reviews' : ''}` : '/phone/projects'
  const shown = { title: `${rows.length} ${SUMS[kind]}`, body: `${latest.title}. ${latest.body}`, path, tag: kind }
  return { kind, tag: kind, created_at, message: payloadOf(shown) }
}

/** Gives how long the device must be left alone if its service failed. */
async function sendAll(
  { store: { db }, settings }: Hosting,
  device: Device,
  signal: AbortSignal,
): Promise<number | void> {
  const own = db.deleteFrom('push_notices').where('device_id', '=', device.id)
  const due: Row[] = []
  for (const row of await db
    .selectFrom('push_notices')
    .selectAll()
    .where('device_id', '=', device.id)
    .orderBy('id')
    .execute())
    if (await isDue(db, device, row)) due.push(row)
    else await own.where('id', '=', row.id).execute()
  const batches = [...Map.groupBy(due, ({ kind }) => kind).values()].flatMap((rows) =>
    rows.length > MAX_SINGLY ? [rows] : rows.map((row) => [row]),
  )
  for (const rows of batches) {
    const { result, why, waitMs = 0 } = await send(settings, device, rows.length > 1 ? sumOf(rows) : rows[0]!, signal)
    if (result === 'gone') return dropDevice(db, device.id)
    if (result === 'later') return Math.min(Math.max(waitMs, REST_MS * 4 ** device.failures), LONGEST_RETRY_MS)
    if (result === 'refused') console.error(`${new URL(device.endpoint).host} refused a notification. ${why}`)
    await own
      .where(
        'id',
        'in',
        rows.map(({ id }) => id),
      )
      .execute()
  }
}

export async function deliver(hosting: Hosting, device: Device, signal: AbortSignal): Promise<void> {
  const { db } = hosting.store
  const { id, credential_id, not_before, failures } = device
  const own = db.updateTable('push_devices').where('id', '=', id)
  const claim = own.set({ not_before: after(LEASE_MS) }).where('not_before', '=', not_before)
  if (!(await claim.returning('id').executeTakeFirst())) return
  if (credential_id && (await stillGood(db, [credential_id])).size === 0) return dropDevice(db, id)
  const waitMs = await sendAll(hosting, device, signal)
  const hasFailed = waitMs !== undefined && !signal.aborted
  await own.set({ not_before: after(hasFailed ? waitMs : REST_MS), failures: hasFailed ? failures + 1 : 0 }).execute()
}
