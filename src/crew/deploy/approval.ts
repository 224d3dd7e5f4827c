// Production takes only what the user approved.
import { VibeError } from '../../contracts/errors.ts'
import type { Db } from '../../store/database.ts'
import type { Crew } from '../crew.ts'
import { forgeOf } from '../forge/forge.ts'
import { fetchMissing } from '../forge/managed/missing.ts'
import { openPlace } from '../forge/place.ts'
import type { ReviewRow } from '../reviews.ts'
import { short } from './records.ts'

const notCovered = (commit: string): VibeError =>
  new VibeError('refused', `Production needs an approved review that covers ${short(commit)}.`)

export const isOfMerge = ({ kind }: ReviewRow): boolean => kind === 'code' || kind === 'pull-request'

/** What the store alone can tell. A merge's commit also needs `requireMergeOf`. */
export async function requireApproval(
  db: Db,
  projectId: string,
  commit: string,
  reviewId: string | null | undefined,
): Promise<ReviewRow> {
  const review = await db
    .selectFrom('reviews')
    .selectAll()
    .where((row) => row.and({ id: reviewId ?? '', project_id: projectId, status: 'approved' }))
    .executeTakeFirst()
  if (!review?.commit_id) throw notCovered(commit)
  const isForProduction = JSON.parse(review.data)?.environment !== 'staging'
  const isOfDeploy = ['deploy', 'rollback'].includes(review.kind) && isForProduction
  if (isOfMerge(review) || (isOfDeploy && review.commit_id === commit)) return review
  throw notCovered(commit)
}

/** The commit must be on the base branch, and be what merging or squashing the approved one onto its parent gives. */
export async function requireMergeOf(crew: Crew, projectId: string, commit: string, approved: string): Promise<void> {
  if (commit === approved) return
  const forge = await forgeOf(crew, projectId)
  const tip = await forge.baseTip()
  const place = await openPlace(crew, projectId)
  const { git } = place.repo
  await fetchMissing(place, approved)
  const [isOnBase, wasMerged, merged, tree] = await Promise.all([
    git.contains(tip, commit),
    git.contains(`${commit}^`, approved),
    git.ask(['merge-tree', '--write-tree', `${commit}^`, approved]),
    git.treeOf(commit),
  ])
  if (!isOnBase || wasMerged || !merged || merged !== tree) throw notCovered(commit)
}
