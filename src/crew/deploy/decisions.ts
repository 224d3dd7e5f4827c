import type { DecisionHandler } from '../reviews.ts'
import { orderDeploy } from './deployments.ts'

export const decideDeploy: DecisionHandler = async ({ crew, projectId }, { id, kind, status, commit_id, data }) => {
  if (status !== 'approved') return
  const order = { key: `review ${id}`, projectId, environment: JSON.parse(data).environment, commit: commit_id! }
  await crew.commit(projectId, (tx) =>
    orderDeploy(crew, tx, { ...order, reviewId: id, isRollback: kind === 'rollback' }),
  )
}
