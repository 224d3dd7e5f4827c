import { VibeError } from '../../contracts/errors.ts'
import { combine } from '../../desk/git/combine.ts'
import { once } from '../effects.ts'
import type { JobContext } from '../jobs.ts'
import type { DecisionHandler, ReviewRow } from '../reviews.ts'
import { announce } from '../timeline.ts'
import { mergePull, readPull } from './gitea/pulls.ts'
import { fetchBranch, fetchCommit, openRemote, pull, type Remote } from './gitea/remote.ts'
import type { PullData } from './gitea/review-queue.ts'

export const decidePullRequest: DecisionHandler = async (context, review) => {
  const { crew, projectId, signal } = context
  const { repositoryId, number, baseBranch }: PullData = JSON.parse(review.data)
  if (review.status !== 'approved' && !review.note) return
  const remote = await openRemote(crew, projectId, repositoryId, signal)
  if (review.status !== 'approved') return comment(context, remote, number, review)

  const [commit, found] = [review.commit_id!, await readPull(remote, number)]
  const refusal = (why: string): VibeError => new VibeError('refused', `${review.title} was not merged: ${why}.`)
  if (found.head.sha !== commit || found.base.ref !== baseBranch) throw refusal('it has changed since you saw it')
  if (!found.merged) {
    if (found.state === 'closed') throw refusal('it has been closed')
    await fetchCommit(remote, commit)
    const { isClean } = await combine(remote.repo.git, await fetchBranch(remote, baseBranch), commit)
    if (!isClean) throw refusal(`it conflicts with ${baseBranch}. It comes back once its author has settled that`)
  }
  const merged = await mergePull(context, remote, found, commit)
  await pull(remote, baseBranch)
  const text = `${review.title} is merged into ${baseBranch} as ${merged.commit.slice(0, 7)}.`
  await crew.commit(projectId, (tx) =>
    announce(tx, projectId, { key: `merged ${review.id}`, author: 'coder', tone: 'good', text, link: review.link }),
  )
}

async function comment(context: JobContext, { gitea, api }: Remote, number: number, review: ReviewRow): Promise<void> {
  const [path, mark] = [`${api}/issues/${number}/comments`, `<!-- VibeBox review ${review.id} -->`]
  await once(context, {
    key: `comment ${review.id}`,
    title: `Comment on ${review.link}`,
    act: () => gitea.call(`POST ${path}`, { body: `${review.note}\n\n${mark}` }).then(() => ({})),
    // This list has no pages.
    find: async () =>
      (await gitea.call<{ body: string }[]>(`GET ${path}`)).some(({ body }) => body.includes(mark)) ? {} : undefined,
  })
}
