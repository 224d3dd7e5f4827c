import { OPERATOR } from '../../contracts/hosting/caller.ts'
import { actor } from '../../store/actor.ts'
import type { Git } from '../../system/git.ts'
import type { Desk } from '../desk.ts'

const NOBODY = { name: 'VibeBox', email: 'vibebox@localhost' }

/** Git that commits in the name of whoever started the task, or is acting. Only the operator goes by the machine's. */
export async function asAuthor({ settings, store: { db } }: Desk, git: Git, taskId = ''): Promise<Git> {
  if (!settings.isHosted) return git
  const runs = db.selectFrom('task_runs').innerJoin('runs', 'runs.id', 'task_runs.id').select('user_id')
  const run = await runs.where('task_id', '=', taskId).orderBy('runs.id', 'desc').limit(1).executeTakeFirst()
  const id = run?.user_id ?? actor()?.userId ?? ''
  const user = await db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst()
  if (!user && id === OPERATOR) return git
  const { name, email } = user ?? NOBODY
  // Git drops the punctuation around a name, and refuses one of which nothing is then left.
  const shown = /[\p{L}\p{N}]/u.test(name) ? name.replaceAll('\0', '') : email
  return git.with({
    GIT_AUTHOR_NAME: shown,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: shown,
    GIT_COMMITTER_EMAIL: email,
  })
}
