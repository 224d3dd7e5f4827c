import { requestReview } from '../../src/crew/reviews.ts'
import { until } from './daemon.ts'

/** Shorthands over `openCrew` or `openDesk`. */
export function deploying(rig) {
  const at = `/api/projects/${rig.project}`
  return {
    at,
    set: (environment, target, secrets = {}) => rig.must(`POST ${at}/targets/${environment}`, { target, secrets }),
    order: (environment, commit?) => rig.must(`POST ${at}/deployments`, { environment, commit }),
    latest: async () => (await rig.must(`GET ${at}/deployments`))[0],
    ended: ({ id }) => until(() => rig.must(`GET /api/deployments/${id}`).then((found) => found.endedAt && found)),
    /** The id of an approved review whose decision sets nothing off. It needs `openCrew`. */
    approved: (kind, commit, data = {}) =>
      rig.crew.commit(rig.project, async (tx) => {
        const proposal = { key: crypto.randomUUID(), kind, author: 'coder', title: '', summary: '', commit, data }
        const { id } = await requestReview(tx, rig.project, proposal)
        await tx.updateTable('reviews').set({ status: 'approved' }).where('id', '=', id).execute()
        return id
      }),
  }
}
