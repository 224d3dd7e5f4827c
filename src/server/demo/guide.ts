// The next step of each story, read from what has really happened.
import type { Story } from '../../contracts/api-demo.ts'
import { NotFound } from '../../contracts/errors.ts'
import type { TaskStatus } from '../../contracts/tasks.ts'
import type { Client } from '../client.ts'
import { recordedSpec } from './replies.ts'
import type { Commits } from './shop.ts'

const AT_A_LOSS: TaskStatus[] = ['failed', 'incomplete', 'closed']
const NO_MORE = 'A model would go on from here, but the recordings do not. Start this story again.'
const ASKED = 'The agent asks for your leave before it goes on. Answer it to continue.'

export async function deskStory(api: Client, projectId: string, taskId: string): Promise<Story> {
  const task = await api('GET /api/tasks/:id', { params: { id: taskId } }).catch((error) => {
    if (!(error instanceof NotFound)) throw error
  })
  if (!task) {
    const text = "The story's task was deleted. Start the story again to have it back."
    return { projectId, step: 0, state: 'astray', text, path: `/desk/projects/${projectId}` }
  }
  const { status, stage, spec } = task
  const step = status === 'done' ? 4 : stage === 'review' ? 3 : spec?.approvedAt ? 2 : spec ? 1 : 0
  const at = (state: Story['state'], tab: string, text: string): Story => {
    return { projectId, taskId, step, state, text, path: `/desk/tasks/${taskId}${tab}` }
  }
  if (status === 'done')
    return at('done', '/overview', 'Merged. Main got exactly the code that the judge checked and you approved.')
  if (spec && spec.text.trim() !== recordedSpec())
    return at('astray', '/spec', `You changed the spec, as you may. ${NO_MORE}`)
  if (AT_A_LOSS.includes(status)) return at('astray', '/overview', NO_MORE)
  if (status === 'stopped') return at('answer', '/log', 'You stopped the agent. Its work is kept: press Resume.')
  if (status === 'waiting') return at('answer', '/log', ASKED)
  if (status === 'review')
    return at(
      'merge',
      '/review',
      'The judge ran the tests itself and checked each criterion. Read the changes, then merge.',
    )
  if (stage === 'todo' && !spec)
    return at(
      'investigate',
      '/overview',
      'This task guesses at a cause. Press Investigate: the agent reads the code, and can change nothing.',
    )
  if (status === 'spec-ready')
    return at(
      'approve',
      '/spec',
      'The guess was wrong, and the spec shows why, line by line. Read it, then approve and start.',
    )
  if (status === 'approved' || status === 'todo')
    return at('approve', '/spec', 'Go on with the task when you are ready.')
  if (status === 'judging')
    return at('working', '/log', 'The agent says that it is done. The judge does not take its word.')
  return at('working', '/log', spec ? 'The agent works in a worktree of its own.' : 'The agent is reading the code.')
}

export async function crewStory(api: Client, projectId: string, commits: Commits | undefined): Promise<Story> {
  const params = { id: projectId }
  const [incident] = await api('GET /api/projects/:id/incidents', { params, query: {} })
  const tasks = await api('GET /api/projects/:id/tasks', { params, query: {} })
  const task = tasks.find(({ labels }) => labels.includes('crew'))
  const step = task?.status === 'done' ? 3 : task ? 2 : incident ? 1 : 0
  const at = (state: Story['state'], text: string, page = ''): Story => {
    return { projectId, taskId: task?.id, step, state, text, path: `/crew/${projectId}${page}` }
  }
  if (!commits)
    return at(
      'break',
      'The shop is live, and Monitor checks it every 2 seconds. Deploy a faulty commit that passes its test.',
    )
  const [deployment] = await api('GET /api/projects/:id/deployments', { params, query: {} })
  if (deployment?.status === 'failed') return at('astray', `A deploy failed. ${NO_MORE}`)
  if (task?.status === 'done') {
    if (incident?.status === 'resolved')
      return {
        ...at('done', 'Recovered. Monitor saw the shop answer again, and only then closed the incident.'),
        step: 4,
      }
    return deployment?.isRollback
      ? at('astray', `You went back to an earlier commit. ${NO_MORE}`)
      : at('working', 'The fix is merged. It counts once it is deployed and Monitor sees the shop answer.')
  }
  const pending = await api('GET /api/reviews', { query: { project: projectId } })
  const change = pending.find(({ kind }) => kind === 'code')
  if (change)
    return at('approve', "Coder's fix passed its checks. Nothing ships until you approve it.", `/reviews/${change.id}`)
  if (pending.some(({ kind }) => kind === 'fix'))
    return at('fix', 'Debugger found the commit and the line. Say "Fix it" in the chat.')
  if (task?.status === 'waiting') return at('answer', ASKED)
  const decided = await api('GET /api/projects/:id/reviews', { params, query: {} })
  if (decided.some(({ kind, status }) => status === 'rejected' && kind !== 'deploy'))
    return at('astray', `You rejected it, so nothing was shipped. ${NO_MORE}`)
  const missions = await api('GET /api/projects/:id/missions', { params, query: {} })
  if (missions.some(({ status }) => status === 'failed' || status === 'stopped')) return at('astray', NO_MORE)
  if (task?.status === 'review') return at('working', 'The fix has passed the judge.')
  if (task) return at('working', 'Coder writes a test that fails, and then the fix.')
  if (decided.some(({ kind, status }) => kind === 'fix' && status === 'approved'))
    return at('working', 'Coder is starting.')
  if (incident?.status === 'resolved' || !deployment?.commit.startsWith(commits.deployedCommit))
    return at('astray', `You went back to a good commit, which ends an outage too. ${NO_MORE}`)
  return at(
    'working',
    incident
      ? 'The shop is down. Debugger reads its log and its commits.'
      : 'The faulty commit is on its way. Watch Monitor.',
  )
}
