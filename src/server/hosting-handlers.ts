import type { HOSTING_ROUTES } from '../contracts/api-hosting.ts'
import type { Hosting } from '../hosting/hosting.ts'
import type { Handlers } from './handler.ts'
import { accessHandlers } from './hosting/access.ts'
import { accountsHandlers } from './hosting/accounts.ts'
import { fenceHandlers } from './hosting/fence.ts'
import { ideHandlers } from './hosting/ide.ts'
import { nodesHandlers } from './hosting/nodes.ts'
import { phoneHandlers } from './hosting/phone.ts'
import { storageHandlers } from './hosting/storage.ts'
import { usageHandlers } from './hosting/usage.ts'
import { workspaceCoderHandlers } from './hosting/workspace-coder.ts'

export const hostingHandlers = (hosting: Hosting): Handlers<keyof typeof HOSTING_ROUTES> => ({
  ...accountsHandlers(hosting),
  ...accessHandlers(hosting),
  ...fenceHandlers(hosting),
  ...nodesHandlers(hosting),
  ...storageHandlers(hosting),
  ...phoneHandlers(hosting),
  ...ideHandlers(hosting),
  ...workspaceCoderHandlers(hosting),
  ...usageHandlers(hosting),
})
