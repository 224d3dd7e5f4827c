import { VibeError } from '../../contracts/errors.ts'
import { advance } from '../../desk/git/advance.ts'
import { asAuthor } from '../../desk/git/author.ts'
import { worktreeOf } from '../../desk/git/record.ts'
import { findTask } from '../../desk/records.ts'
import { merge } from '../../desk/review/merge.ts'
import { NotDone, once } from '../effects.ts'
import { noticeBase } from './base.ts'
import { commitOnto, findMarked, markOf } from './files.ts'
import type { Forge } from './forge.ts'
import { knownBase, type Place } from './place.ts'

/** The user's own repository. It needs no set-up. */
export function localForge(place: Place): Forge {
  const { crew, repository, repo } = place
  return {
    kind: 'local',
    repository,
    baseTip: () => knownBase(place),
    propose: async () => ({ url: null }),

    async merge(_context, taskId, commit) {
      const { isMerged, conflicts, message } = await merge(crew.desk, taskId, commit)
      if (conflicts.length > 0) return { conflicts }
      if (!isMerged) throw new VibeError('refused', message)
      const { mergeCommit, baseBranch } = worktreeOf(await findTask(crew.store, taskId))!
      await noticeBase(place, 'merge')
      // There is no commit of Desk's where the branch had the changes already.
      const isOurs = mergeCommit && (await repo.git.contains(`refs/heads/${baseBranch}`, mergeCommit))
      return { commit: isOurs ? mergeCommit : await knownBase(place) }
    },

    async commitFiles(context, key, files, message, replaces) {
      const mark = markOf(place.projectId, key)
      async function write(): Promise<{ commit: string }> {
        const base = await knownBase(place)
        const commit = await commitOnto(await asAuthor(crew.desk, repo.git), base, { mark, files, message, replaces })
        if (commit !== base) await advance(crew.settings, repo, repository.baseBranch, base, commit)
        return { commit }
      }
      const written = await once(context, {
        key: `commit ${key}`,
        title: `Commit to ${repository.baseBranch}`,
        act: () => crew.desk.inTurn(repo.common, write).catch((error) => Promise.reject(new NotDone(error))),
        find: async () => findMarked(repo.git, await knownBase(place), mark),
      })
      await noticeBase(place, 'merge')
      return written
    },
  }
}
