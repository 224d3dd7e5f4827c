import type { WORKSPACE_CODER_ROUTES } from '../../contracts/hosting/workspace-coder.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

export const workspaceCoderHandlers = (_hosting: Hosting): Handlers<keyof typeof WORKSPACE_CODER_ROUTES> =>
  ({}) as never
