import type { PHONE_ROUTES } from '../../contracts/hosting/phone.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const devices = () => import('../../hosting/push/devices.ts')

export const phoneHandlers = (hosting: Hosting): Handlers<keyof typeof PHONE_ROUTES> => ({
  'GET /api/push/key': async () => ({
    key: (await (await import('../../hosting/push/send.ts')).vapidKeys(hosting.settings)).publicKey,
  }),
  'POST /api/push/devices': async ({ caller, body }) => (await devices()).saveDevice(hosting, caller, body),
  'POST /api/push/devices/:id/test': async ({ caller, params }) =>
    (await devices()).testDevice(hosting, caller, params.id),
  'DELETE /api/push/devices/:id': async ({ caller, params }) =>
    (await devices()).removeDevice(hosting, caller, params.id),
})
