// Each route is about the caller's own workspace.
import { z } from 'zod'
import { Done, ofId, type Route } from '../route.ts'

export const IdeState = z.discriminatedUnion('status', [
  /** `note` says how far the build has come, why it sleeps if not from idleness, or what failed. */
  z.object({ status: z.enum(['building', 'asleep', 'failed']), note: z.string() }),
  /** `frame` is the address of Theia's page, and `root` the folder that it opens. */
  z.object({ status: z.literal('awake'), frame: z.string(), root: z.string() }),
])
export type IdeState = z.infer<typeof IdeState>

export const IDE_ROUTES = {
  'GET /api/projects/:id/workspace': ofId('Whether your workspace is awake', { reply: IdeState }),
  'POST /api/projects/:id/workspace/wake': ofId('Wake it, or keep it awake. The first call starts to build the IDE', {
    reply: IdeState,
  }),
  'POST /api/projects/:id/workspace/sleep': ofId('Hibernate it now. Its processes end', { reply: Done }),
  'GET /api/projects/:id/workspace/previews': ofId('Addresses that show its files and its servers', {
    reply: z.object({ files: z.string(), servers: z.array(z.object({ port: z.number(), url: z.string() })) }),
  }),
} satisfies Record<string, Route>
