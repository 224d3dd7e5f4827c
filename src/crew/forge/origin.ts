import type { Origin } from '../../desk/git/origin.ts'
import type { Crew } from '../crew.ts'
import { release } from './checkpoints/release.ts'
import { restore, savedElsewhere } from './checkpoints/restore.ts'
import { save } from './checkpoints/save.ts'
import { catchUp, requireCopy, fetchMissing } from './managed/missing.ts'
import { findLink, openPlace } from './place.ts'

export const originOf = (crew: Crew): Origin => ({
  requireCopy: (repository) => requireCopy(crew, repository),
  fetchMissing: async (task, commit) =>
    fetchMissing(await openPlace(crew, task.project_id, task.repository_id), commit),
  save: (task) => save(crew, task),
  async restore(task) {
    await restore(crew, task)
    if (await findLink(crew, task.repository_id))
      await catchUp(await openPlace(crew, task.project_id, task.repository_id))
  },
  savedElsewhere: (task) => savedElsewhere(crew, task),
  release: (task) => release(crew, task),
})
