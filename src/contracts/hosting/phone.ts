import { z } from 'zod'
import { Done, Id, ofId, type Route } from '../route.ts'

export const PushKind = z.enum(['alerts', 'finished', 'approvals'])
export type PushKind = z.infer<typeof PushKind>

/** What the service worker is sent, and shows. All of it is plain text. */
export interface PushMessage {
  title: string
  body: string
  /** The path that a tap opens. */
  path: string
  /** It takes the place of an earlier one with this tag. */
  tag: string
}

/** A browser's `PushSubscription`, and what it wants to hear of. */
export const PushDevice = z.object({
  endpoint: z.url({ protocol: /^https?$/ }).max(2000),
  keys: z.object({ p256dh: z.string().max(100), auth: z.string().max(100) }),
  kinds: z.array(PushKind).max(PushKind.options.length),
})
export type PushDevice = z.infer<typeof PushDevice>

export const PHONE_ROUTES = {
  'GET /api/push/key': { summary: 'The public key to subscribe with', reply: z.object({ key: z.string() }) },
  'POST /api/push/devices': {
    summary: 'Notify a device for as long as this session lasts, or change what it hears of',
    body: PushDevice,
    reply: Id,
  },
  'POST /api/push/devices/:id/test': ofId('Notify one of your devices now, or say why that fails', { reply: Done }),
  'DELETE /api/push/devices/:id': ofId('Stop notifying one of your devices', { reply: Done }),
} satisfies Record<string, Route>
