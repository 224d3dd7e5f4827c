// How Make works for someone other than the operator: within VibeBox's home, and with no say over the machine.
import { join } from 'node:path'
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import { fenced } from '../../store/fence.ts'
import { realPath } from '../../system/files.ts'
import type { Settings } from '../../system/settings.ts'

export const MAX_BUILDS_EACH = 5
export const NOT_SET_UP = 'This VibeBox is not yet set up for that. Ask its operator, then try again.'

export const isHostedUser = (userId: string | null | undefined): userId is string =>
  Boolean(userId) && userId !== OPERATOR

/** Their apps get a folder of their own, and stay out of the menu and the data of the server's desktop. */
export function settingsFor(settings: Settings, userId: string | null | undefined): Settings {
  if (!isHostedUser(userId)) return settings
  const own = join(settings.home, 'apps', userId)
  return { ...fenced(settings), workspace: own, userDataDir: join(own, '.desktop') }
}

/** The user in whose folder an app lies, whoever works on it now. */
export function makerOf({ home }: Settings, appPath: string): string | undefined {
  const apps = `${realPath(home)}/apps/`
  return appPath.startsWith(apps) ? appPath.slice(apps.length).split('/')[0] : undefined
}
