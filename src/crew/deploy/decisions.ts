import type { DecisionHandler } from '../reviews.ts'
import { announce } from '../timeline.ts'
import { orderDeploy } from './deployments.ts'

export const decideDeploy: DecisionHandler = async (
  { crew, projectId },
  { id, kind, status, title, note, commit_id, data },
) => {
  if (status !== 'approved') {
    // The proposal is in the chat, so the orchestrator must learn what became of it.
    const news = {
      key: `declined ${id}`,
      author: 'orchestrator',
      text: `You declined: ${title}. ${note}`.trim(),
      isChat: true,
    } as const
    return void (await crew.commit(projectId, (tx) => announce(tx, projectId, news)))
  }
  const order = { key: `review ${id}`, projectId, environment: JSON.parse(data).environment, commit: commit_id! }
  await crew.commit(projectId, (tx) =>
    orderDeploy(crew, tx, { ...order, reviewId: id, isRollback: kind === 'rollback' }),
  )
}
