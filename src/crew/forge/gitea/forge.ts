import { VibeError } from '../../../contracts/errors.ts'
import type { Host } from '../../../desk/desk.ts'
import { asAuthor } from '../../../desk/git/author.ts'
import { someOf } from '../../../desk/git/names.ts'
import { newId } from '../../../store/store.ts'
import type { Git } from '../../../system/git.ts'
import type { Crew } from '../../crew.ts'
import { once } from '../../effects.ts'
import { type JobContext, Unreachable } from '../../jobs.ts'
import { commitOnto, findMarked, fullMessage, markOf, TEXT_BRANCH, type Writing } from '../files.ts'
import type { Forge } from '../forge.ts'
import { findLink, openPlace, type Place } from '../place.ts'
import { toUser } from './client.ts'
import { inert, mergePull, openPullOf, type Pull, pullAt } from './pulls.ts'
import { fetchBranch, findBranch, overGit, pull, type Remote, remoteTip, toRemote } from './remote.ts'
import { mergeTask, proposeTask } from './tasks.ts'

export function giteaForge(place: Place): Forge {
  const { desk } = place.crew
  return {
    kind: 'gitea',
    repository: place.repository,
    baseTip: async () => (await pull(await toRemote(place, desk.closing))).tip,
    propose: (context, taskId, commit) =>
      desk.withTask(taskId, async (task) => ({
        url: await proposeTask(context, await toRemote(place, context.signal), task, commit),
      })),
    merge: (context, taskId, commit) =>
      desk.withTask(taskId, async (task) => mergeTask(context, await toRemote(place, context.signal), task, commit)),

    async commitFiles(context, key, files, message, replaces) {
      const [remote, mark] = [await toRemote(place, context.signal), markOf(place.projectId, key)]
      const written = await once(context, {
        key: `commit ${key}`,
        title: `Commit to ${place.repository.baseBranch}`,
        act: () => write(context, remote, { mark, files, message, replaces }),
        find: async () => findMarked(place.repo.git, await fetchBranch(remote), mark),
      })
      await pull(remote)
      return written
    },
  }
}

/** A branch that takes no pushes gets it by way of a pull request. */
async function write(context: JobContext, remote: Remote, writing: Writing): Promise<{ commit: string }> {
  const { repo, gitea, api } = remote
  const { baseBranch } = remote.repository
  const base = await fetchBranch(remote)
  const commit = await commitOnto(await asAuthor(remote.crew.desk, repo.git), base, writing)
  if (commit === base) return { commit }
  const pushTo = (branch: string): Promise<unknown> =>
    overGit(remote, (git, address) =>
      git.bytes(['push', '--no-follow-tags', '--no-signed', '--', address, `${commit}:refs/heads/${branch}`]),
    )
  if ((await findBranch(remote, baseBranch))?.user_can_push) {
    await pushTo(baseBranch).catch(async (error) => {
      if ((await remoteTip(remote, baseBranch)) === base) throw error
      throw new Unreachable(`${baseBranch} moved on Gitea while a commit was being made.`)
    })
    return { commit }
  }
  const branch = TEXT_BRANCH + writing.mark
  const pushed = (await findBranch(remote, branch))?.commit.id
  if (!pushed) await pushTo(branch)
  else if (!(await isOwn(repo.git, pushed, base, writing)))
    throw new VibeError('refused', `Someone has changed ${branch} on Gitea, so it was not merged.`)
  const title = inert(writing.message.trim().split('\n')[0]!)
  const proposed =
    (await openPullOf(remote, branch, baseBranch)) ??
    (await gitea.call<Pull>(`POST ${api}/pulls`, { title, head: branch, base: baseBranch }))
  return mergePull(context, remote, proposed, pushed ?? commit, fullMessage(writing))
}

/** Whether a commit adds just this text to the base branch's history, as one of an earlier attempt does. */
async function isOwn(git: Git, commit: string, base: string, writing: Writing): Promise<boolean> {
  const [, parent, other] = (await git.ask(['rev-list', '--parents', '-1', commit]))?.split(' ') ?? []
  if (!parent || other || !(await git.contains(base, parent))) return false
  return (await git.treeOf(await commitOnto(git, parent, writing))) === (await git.treeOf(commit))
}

/** What Desk's own buttons do for a repository that is connected. */
export async function hostOf(crew: Crew, repositoryId: string): Promise<Host | undefined> {
  const projectId = (await findLink(crew, repositoryId))?.project_id
  if (!projectId) return undefined
  const context: JobContext = { crew, projectId, jobId: newId(), delays: 0, signal: crew.desk.closing }
  const open = async (): Promise<Remote> => toRemote(await openPlace(crew, projectId, repositoryId), context.signal)
  return {
    propose: async (task) => ({ url: (await proposeTask(context, await open(), task).catch(toUser))! }),
    async merge(task, commit) {
      const result = await mergeTask(context, await open(), task, commit).catch(toUser)
      if ('commit' in result) return { isMerged: true, message: task.note, conflicts: [] }
      const advice = 'Nothing was changed. Catch up, and the agent settles them.'
      const message = `The task and its base branch on Gitea conflict in ${someOf(result.conflicts)}. ${advice}`
      return { isMerged: false, message, ...result }
    },
    async merged(url) {
      const remote = await open()
      const found = await pullAt(remote, url)
      if (!found?.merged) return undefined
      await pull(remote, found.base.ref)
      return { head: found.head.sha, result: found.merge_commit_sha ?? found.head.sha }
    },
  }
}
