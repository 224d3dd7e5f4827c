// A webhook is only a hint to look. All that follows is read from the API, so lost or repeated ones change nothing.
import { NotFound, VibeError } from '../../../contracts/errors.ts'
import { sweepTask } from '../../../desk/review/sweep.ts'
import { now } from '../../../store/store.ts'
import { type Handler, isExpected } from '../../jobs.ts'
import { announce } from '../../timeline.ts'
import { findLink } from '../place.ts'
import { unless } from './client.ts'
import { forgetLink, inTurnOf, registerWebhook, webhookAddress } from './link.ts'
import { followIssues } from './issues.ts'
import type { Pull } from './pulls.ts'
import { changeLink, openRemote, pull, type Remote } from './remote.ts'
import { queuePulls } from './review-queue.ts'

const MAX_PULLS = 100

export const lookAtGitea: Handler<'forge.look'> = ({ crew, projectId, signal }, { repositoryId, askedAt }) =>
  inTurnOf(crew, repositoryId, async () => {
    const link = await findLink(crew, repositoryId)
    // One look answers a whole burst of deliveries.
    if (!link || (askedAt && askedAt < link.looked_at)) return
    const began = now()
    try {
      const problem = await look(await openRemote(crew, projectId, repositoryId, signal))
      await crew.store.db.updateTable('gitea_links').set({ looked_at: began }).where('id', '=', link.id).execute()
      if (problem !== link.problem) await changeLink({ crew, link }, { problem })
    } catch (error) {
      if (error instanceof NotFound) return forgetLink(crew, link)
      if (signal.aborted || !isExpected(error)) throw error
      // Said once, and not at every look. The next one makes up for this.
      if (error.message === link.problem) return
      await changeLink({ crew, link }, { problem: error.message })
      const news = { key: `gitea ${link.id} ${began}`, text: error.message, isChat: error instanceof VibeError }
      await crew.commit(projectId, (tx) => announce(tx, projectId, { ...news, author: 'coder', tone: 'bad' }))
    }
  })

async function look(remote: Remote): Promise<string> {
  const { crew, gitea, api, link, repository } = remote
  if (link.hook_url !== (await webhookAddress(crew, link))) await registerWebhook(remote)
  const { problem } = await pull(remote)
  const query = { state: 'open', base_branch: repository.baseBranch }
  // A repository may have its pull requests turned off.
  const open = (await gitea.list<Pull>(`${api}/pulls`, query, MAX_PULLS).catch(unless(404))) ?? []
  await queuePulls(remote, open)
  const proposed = crew.store.db.selectFrom('tasks').selectAll().where('project_id', '=', link.project_id)
  for (const task of await proposed.where('stage', '!=', 'done').where('pull_request', 'is not', null).execute())
    if (task.repository_id === link.id && !open.some(({ html_url }) => html_url === task.pull_request))
      await sweepTask(crew.desk, task)
  await followIssues(remote)
  return problem
}
