import { ACCESS_ROUTES } from './hosting/access.ts'
import { ACCOUNTS_ROUTES } from './hosting/accounts.ts'
import { FENCE_ROUTES } from './hosting/fence.ts'
import { IDE_ROUTES } from './hosting/ide.ts'
import { NODES_ROUTES } from './hosting/nodes.ts'
import { PHONE_ROUTES } from './hosting/phone.ts'
import { STORAGE_ROUTES } from './hosting/storage.ts'
import { USAGE_ROUTES } from './hosting/usage.ts'
import { WORKSPACE_CODER_ROUTES } from './hosting/workspace-coder.ts'

export const HOSTING_ROUTES = {
  ...ACCOUNTS_ROUTES,
  ...ACCESS_ROUTES,
  ...FENCE_ROUTES,
  ...NODES_ROUTES,
  ...STORAGE_ROUTES,
  ...PHONE_ROUTES,
  ...IDE_ROUTES,
  ...WORKSPACE_CODER_ROUTES,
  ...USAGE_ROUTES,
}
