// Other people's pull requests, as reviews that are each pinned to one commit.
import { announce } from '../../timeline.ts'
import { requestReview, withdrawReviews } from '../../reviews.ts'
import { TEXT_BRANCH } from '../files.ts'
import { knownBase } from '../place.ts'
import { fenced } from '../quote.ts'
import { isFromFork, type Pull } from './pulls.ts'
import type { Remote } from './remote.ts'

export interface PullData {
  repositoryId: string
  number: number
  baseBranch: string
  /** The base branch's commit when the review was asked for. */
  base: string
}

export async function queuePulls(remote: Remote, open: Pull[]): Promise<void> {
  const { crew, projectId, link } = remote
  const keyOf = (number: number): string => `pull ${link.id} ${number} `
  const reviews = crew.store.db
    .selectFrom('reviews')
    .select(['id', 'key', 'commit_id', 'status', 'link'])
    .where('project_id', '=', projectId)
  const wanted: string[] = []
  for (const pull of open) {
    if (pull.draft || (await isOurs(remote, pull))) continue
    const key = keyOf(pull.number)
    wanted.push(`${projectId} ${key}`)
    const earlier = await reviews.where('key', 'like', `${projectId} ${key}%`).orderBy('id').execute()
    const last = earlier.at(-1)
    // A head can come back to an earlier commit, so reviews are counted.
    if (last?.commit_id !== pull.head.sha || last.status === 'withdrawn') await ask(remote, pull, key, earlier.length)
  }
  const pending = reviews.where('status', '=', 'pending').where('key', 'like', `${projectId} pull ${link.id} %`)
  for (const { key } of await pending.execute())
    if (!wanted.some((start) => key.startsWith(start)))
      await crew.commit(projectId, (tx) => withdrawReviews(tx, projectId, key.slice(projectId.length + 1)))
}

async function isOurs({ crew, projectId }: Remote, pull: Pull): Promise<boolean> {
  const { ref } = pull.head
  if (isFromFork(pull) || !/^vibebox[/-][\w-]+$/.test(ref)) return false
  const tasks = crew.store.db.selectFrom('tasks').select('id').where('project_id', '=', projectId)
  return (
    ref.startsWith(TEXT_BRANCH) || !!(await tasks.where('worktree', 'like', `%"branch":"${ref}"%`).executeTakeFirst())
  )
}

async function ask(remote: Remote, pull: Pull, keyStart: string, count: number): Promise<void> {
  const { crew, projectId, link } = remote
  const { number, head, base, html_url, user } = pull
  const data: PullData = { repositoryId: link.id, number, baseBranch: base.ref, base: await knownBase(remote) }
  const title = `Pull request ${number} of ${link.name}`
  const summary = [
    `Approving merges ${head.sha.slice(0, 7)}, and no later commit, into ${base.ref}. VibeBox has not run or judged it. A note with a rejection is posted there as a comment.`,
    `\`${user?.login}\` wrote:`,
    fenced(`${pull.title}\n\n${pull.body}`),
  ].join('\n\n')
  const common = { key: keyStart + count, author: 'orchestrator', link: html_url } as const
  await crew.commit(projectId, async (tx) => {
    const proposal = { ...common, title, summary, data, commit: head.sha }
    const { id } = await requestReview(tx, projectId, { ...proposal, kind: 'pull-request' })
    await withdrawReviews(tx, projectId, keyStart, id)
    await announce(tx, projectId, { ...common, tone: 'needs-you', text: `${title} waits for your review.` })
  })
}
