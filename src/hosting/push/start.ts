// All of push that a box loads before anyone has subscribed.
import type { Db } from '../../store/database.ts'
import type { Hosting } from '../hosting.ts'

export const hasDevices = async (db: Db): Promise<boolean> =>
  (await db.selectFrom('push_devices').select('id').limit(1).executeTakeFirst()) !== undefined

/** Browsers that held the daemon's own token are signed out when it gets a new one. */
export async function forgetLocalDevices(db: Db): Promise<void> {
  const local = await db.selectFrom('push_devices').select('id').where('credential_id', 'is', null).execute()
  for (const { id } of local) await (await import('./deliver.ts')).dropDevice(db, id)
}

/** Starts the courier now, or else once a device subscribes at any node. */
export async function awaitDevices(hosting: Hosting): Promise<void> {
  const start = async (): Promise<void> => (await hosting.use((await import('./courier.ts')).openCourier)).wake()
  hosting.store.subscribe(({ event }) => event.type === 'push.subscribed' && void start().catch(console.error))
  if (await hasDevices(hosting.store.db)) await start()
}
