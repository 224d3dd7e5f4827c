import { createHash, ECDH } from 'node:crypto'
import { NotFound, VibeError } from '../../contracts/errors.ts'
import type { Caller } from '../../contracts/hosting/caller.ts'
import type { PushDevice } from '../../contracts/hosting/phone.ts'
import type { Db } from '../../store/database.ts'
import { lastSeq } from '../../store/follow.ts'
import { now } from '../../store/store.ts'
import { checkAddress } from '../../system/network/fence.ts'
import type { Hosting } from '../hosting.ts'
import { dropDevice } from './deliver.ts'
import { CURSOR } from './gather.ts'
import { payloadOf } from './message.ts'
import { fenceOf, send } from './send.ts'
import { hasDevices } from './start.ts'

/** A user's oldest makes way for one more. */
const MAX_DEVICES = 20
const AUTH_BYTES = 16

const owned = (db: Db, { userId }: Caller) => db.selectFrom('push_devices').selectAll().where('user_id', '=', userId)

function checkKeys({ p256dh, auth }: PushDevice['keys']): void {
  const point = Buffer.from(p256dh, 'base64url')
  try {
    if (point.length !== 65 || Buffer.from(auth, 'base64url').length !== AUTH_BYTES) throw new RangeError()
    ECDH.convertKey(point, 'prime256v1')
  } catch {
    throw new VibeError('usage', `The keys must be a point of P-256 and a secret of ${AUTH_BYTES} bytes, in base64url.`)
  }
}

export async function saveDevice(
  { store, settings }: Hosting,
  caller: Caller,
  device: PushDevice,
): Promise<{ id: string }> {
  const { userId, credentialId = null } = caller
  const { endpoint, keys, kinds } = device
  checkKeys(keys)
  await checkAddress(fenceOf(settings, userId), endpoint)
  // With the user in it, so that knowing another's endpoint gives no hold on their device.
  const id = createHash('sha256').update(`${userId} ${endpoint}`).digest('hex').slice(0, 32)
  const changes = { credential_id: credentialId, ...keys, kinds: JSON.stringify(kinds) }
  const start = { name: CURSOR, value: await lastSeq(store) }
  await store.commit(id, [{ type: 'push.subscribed' }], async (tx) => {
    if (!(await hasDevices(tx)))
      await tx
        .insertInto('counters')
        .values(start)
        .onConflict((conflict) => conflict.column('name').doUpdateSet(start))
        .execute()
    await tx
      .insertInto('push_devices')
      .values({
        id,
        user_id: userId,
        endpoint: new URL(endpoint).href,
        ...changes,
        not_before: now(),
        failures: 0,
        created_at: now(),
      })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(changes))
      .execute()
    const others = await owned(tx, caller).where('id', '!=', id).orderBy('created_at', 'desc').execute()
    for (const old of others.slice(MAX_DEVICES - 1)) await dropDevice(tx, old.id)
  })
  return { id }
}

/** One that has gone already is no fault. */
export async function removeDevice({ store: { db } }: Hosting, caller: Caller, id: string): Promise<void> {
  if (await owned(db, caller).where('id', '=', id).executeTakeFirst()) await dropDevice(db, id)
}

export async function testDevice({ store: { db }, settings }: Hosting, caller: Caller, id: string): Promise<void> {
  const again = 'Turn notifications off and on again.'
  const device = await owned(db, caller)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => new NotFound(`This device is not subscribed. ${again}`))
  const message = payloadOf({
    title: 'VibeBox',
    body: 'Notifications work on this device.',
    path: '/phone',
    tag: 'test',
  })
  const { result, why } = await send(settings, device, { kind: 'alerts', tag: 'test', message, created_at: now() })
  if (result === 'sent') return
  if (result === 'gone') await dropDevice(db, id)
  throw new VibeError(
    'refused',
    `${new URL(device.endpoint).host} did not take it. ${why} ${result === 'gone' ? again : ''}`.trim(),
  )
}
