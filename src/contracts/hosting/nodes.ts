import { z } from 'zod'
import { Done, ofId, type Route } from '../route.ts'

export const NodeName = z.string().regex(/^\w[\w.-]{0,62}$/)

/** `stopped` after a tidy stop; `away` when it has fallen silent. */
export const NodeState = z.enum(['up', 'draining', 'stopped', 'away'])
export type NodeState = z.infer<typeof NodeState>

export const NodeCard = z.object({
  name: z.string(),
  url: z.string(),
  state: NodeState,
  seenAt: z.string(),
  /** In its seat. */
  projects: z.number(),
  /** The node that works on those now. */
  heldBy: z.string().nullable(),
})
export type NodeCard = z.infer<typeof NodeCard>

export const NODES_ROUTES = {
  'GET /api/nodes': { summary: 'The nodes of this database. A single box has none', reply: z.array(NodeCard) },
  'POST /api/nodes/:name/retire': {
    summary: 'Forget a stopped node for good, and share out its projects',
    params: z.object({ name: NodeName }),
    body: z.object({ force: z.boolean().default(false) }),
    reply: z.object({ moved: z.number() }),
  },
  'PUT /api/projects/:id/seat': ofId("Move a project to another node's seat", {
    body: z.object({ node: NodeName }),
    reply: Done,
  }),
} satisfies Record<string, Route>
