import { deviceOf } from '../../hosting/accounts/device.ts'
import type { Handlers } from '../handler.ts'
import type { Daemon } from '../handlers.ts'
import { Tickets } from '../tickets.ts'

const codes = () => import('../../hosting/accounts/codes.ts')
const sessions = () => import('../../hosting/accounts/sessions.ts')

/** A link gives a plain box's page the daemon's own token. Where there are accounts, it gives a session. */
export function signInHandlers(daemon: Daemon): Handlers<'POST /sign-in' | 'POST /api/sign-in-links'> {
  const { settings, store } = daemon.hosting
  const tickets = new Tickets<true>()
  return {
    'POST /sign-in': async (call) =>
      settings.isHosted
        ? (await sessions()).pair(store.db, call.body.code, deviceOf(call))
        : (tickets.redeem(call.body.code), { token: daemon.address.token }),
    'POST /api/sign-in-links': async ({ caller, body }) => {
      const { url } = daemon.address
      if (caller.via === 'machine') daemon.workshop.useDesktop(body.desktop)
      if (!settings.isHosted) return { url: `${url}/#code=${tickets.issue(true)}` }
      return (await codes()).issueLink(store.db, url, { kind: 'pairing', user_id: caller.userId })
    },
  }
}
