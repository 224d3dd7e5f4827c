import { join } from 'node:path'
import { now, type Store } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import type { Settings } from '../../system/settings.ts'

/** A build that the daemon was asked for. It is there before its run, and also when it never comes to one. */
export type Job = Tables['jobs']

export const isUnderWay = (job: Job | undefined): boolean => job?.status === 'queued' || job?.status === 'running'

export const uploadsOf = ({ home }: Settings, jobId: string): string => join(home, 'uploads', jobId)

export function newJob(given: Pick<Job, 'id' | 'kind' | 'request'> & Partial<Job>): Job {
  const empty = { run_id: null, project_id: null, uploads: '[]', reply: '{}', result: null, deaths: 0, is_cleared: 0 }
  return { ...empty, user_id: null, node: null, status: 'queued', created_at: now(), updated_at: now(), ...given }
}

/** A job's events go under its own id, in the one sequence. */
export async function saveJob(store: Store, job: Job, changes: Partial<Job> = {}): Promise<void> {
  const row = { ...Object.assign(job, changes, { updated_at: now() }) }
  await store.commit(job.id, [{ type: 'job.status', status: job.status }], (tx) =>
    tx
      .insertInto('jobs')
      .values(row)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute(),
  )
}
