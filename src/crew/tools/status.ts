import { z } from 'zod'
import { clip } from '../../agent/clip.ts'
import { defineTool } from '../../agent/tool.ts'
import type { ReviewKind } from '../../contracts/crew/core.ts'
import { OPERATOR } from '../../contracts/hosting/caller.ts'
import { describeStatus } from '../overview/status.ts'
import { listPending } from '../reviews.ts'
import type { Offer } from './registry.ts'

const SHOWN = 40
const SHOWN_CHARS = 1000
/** These quote tickets, or were written by whoever opened a pull request. */
const BY_STRANGERS: ReviewKind[] = ['reply', 'faq', 'bug', 'pull-request', 'unknown']
/** These quote a log as their evidence. Debugger's own words are in the chat. */
const WITH_LOGS: ReviewKind[] = ['fix', 'rollback']

export const statusTools: Offer = ({ crew, projectId, foreignTools }) => {
  // A task can be made of an issue.
  foreignTools.push('tasks')
  return [
    defineTool({
      name: 'status',
      description:
        'How the project stands now: missions, tasks, reviews, deployments, uptime, incidents, tickets and spend.',
      input: z.object({}),
      run: () => describeStatus(crew, projectId),
    }),
    defineTool({
      name: 'tasks',
      description: `List the ${SHOWN} tasks of the board that changed last.`,
      input: z.object({
        areDone: z.boolean().default(false).describe('Merged and closed ones, in place of open ones'),
      }),
      async run({ areDone }) {
        const tasks = await crew.store.db
          .selectFrom('tasks')
          .select(['number', 'title', 'status', 'priority', 'updated_at'])
          .where('project_id', '=', projectId)
          .where('stage', areDone ? '=' : '!=', 'done')
          .orderBy('updated_at', 'desc')
          .limit(SHOWN)
          .execute()
        return tasks.map((task) => JSON.stringify(task)).join('\n') || 'There are none.'
      },
    }),
    defineTool({
      name: 'reviews',
      description:
        "List what waits for the user's approval. Of replies to customers and of others' pull requests you see only that they wait.",
      input: z.object({}),
      async run() {
        const pending = await listPending(crew, OPERATOR, projectId)
        const shown = pending.filter(({ kind }) => !BY_STRANGERS.includes(kind)).slice(-SHOWN)
        const rest = Map.groupBy(
          pending.filter((review) => !shown.includes(review)),
          ({ kind }) => kind,
        )
        const lines = [
          ...shown.map(({ id, kind, author, title, summary, commit }) => ({
            id,
            kind,
            author,
            // A task's title can be an issue's.
            title: kind === 'code' ? undefined : title,
            commit,
            summary: kind === 'code' || WITH_LOGS.includes(kind) ? undefined : clip(summary, SHOWN_CHARS),
          })),
          ...Array.from(rest, ([kind, { length }]) => ({ kind, count: length })),
        ]
        return lines.map((line) => JSON.stringify(line)).join('\n') || 'Nothing waits.'
      },
    }),
  ]
}
