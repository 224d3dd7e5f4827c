import { z } from 'zod'
import { ofId, type Route } from '../route.ts'

export const FenceNotice = z.object({
  isFenced: z.boolean(),
  /** A sentence for each setting that does not work, or will not, behind the fence. */
  stops: z.array(z.string()),
})
export type FenceNotice = z.infer<typeof FenceNotice>

export const FENCE_ROUTES = {
  'GET /api/projects/:id/fence': ofId('Whether a project is fenced, and what of it stops working once it is', {
    reply: FenceNotice,
  }),
} satisfies Record<string, Route>
