import { z } from 'zod'
import { Done, type Route } from './route.ts'

export const StoryName = z.enum(['desk', 'crew'])
export type StoryName = z.infer<typeof StoryName>

/** Where a story stands, and what comes next. */
export const Story = z.object({
  projectId: z.string(),
  taskId: z.string().optional(),
  /** Counts from 0. */
  step: z.number(),
  /** `astray` is where no recording goes on. Those after it are the user's turn. */
  state: z.enum(['working', 'done', 'astray', 'investigate', 'approve', 'merge', 'break', 'fix', 'answer']),
  text: z.string(),
  /** The screen on which it happens. */
  path: z.string(),
})
export type Story = z.infer<typeof Story>

export const Guide = z.object({ desk: Story, crew: Story, shopUrl: z.string() })
export type Guide = z.infer<typeof Guide>

export const DEMO_ROUTES = {
  'GET /api/demo': { summary: 'In the demo: the next step of each story', reply: Guide },
  'POST /api/demo/outage': { summary: 'In the demo: commit a fault and deploy it', reply: Done },
  'POST /api/demo/restart': {
    summary: 'In the demo: begin a story afresh',
    body: z.object({ story: StoryName }),
    reply: Done,
  },
} satisfies Record<string, Route>
