// Brings the base branch into a workspace's clone.
import { refusal, VibeError } from '../../../contracts/errors.ts'
import type { Crew } from '../../../crew/crew.ts'
import { refreshBase } from '../../../crew/forge/forge.ts'
import { openPlace, type Place } from '../../../crew/forge/place.ts'
import { someOf } from '../../../desk/git/names.ts'
import { settingsFor } from '../../../store/fence.ts'
import { openFolder, refreshOrigin, type WorkspaceRow } from '../folder.ts'
import { type GitInside, gitInside } from '../folder-git.ts'
import { findCoder } from './records.ts'

const PATHS_A_CALL = 500

export interface Updated {
  git: GitInside
  place: Place
  /** The base branch's commit, which the clone's own now follows from. */
  base: string
  hasNews: boolean
}

export const textOf = async (printed: Promise<Buffer>): Promise<string> => String(await printed).trim()
const succeeds = (printed: Promise<Buffer>): Promise<boolean> =>
  printed.then(
    () => true,
    (error) => (error instanceof VibeError ? false : Promise.reject(error)),
  )
export const namesIn = (printed: Buffer): string[] => String(printed).split('\0').filter(Boolean)

/** Commits the user's work, merges the base branch into it, and then acts. It refuses where that leaves conflicts. */
export function afterUpdate<T>(
  crew: Crew,
  workspace: WorkspaceRow,
  message: string,
  act: (updated: Updated) => Promise<T>,
): Promise<T> {
  return crew.desk.inTurn(`git in ${workspace.id}`, async () => {
    if ((await findCoder(crew.store.db, workspace.id))?.status === 'working')
      throw refusal('Coder is at work in your workspace. Wait for its reply, or stop it.')
    const git = await gitInside(await settingsFor(crew, workspace.project_id), await openFolder(crew, workspace))
    await refreshBase(crew, workspace.project_id)
    const place = await openPlace(crew, workspace.project_id)
    const base = await refreshOrigin(crew, workspace, place)
    await git(['fetch', '--update-shallow', 'origin'])
    await commitAll(git, message)
    const before = await textOf(git(['rev-parse', 'HEAD^{tree}']))
    await takeBackOffers(crew, workspace, git)
    await merge(git, base, place.repository.baseBranch)
    return act({ git, place, base, hasNews: before !== (await textOf(git(['rev-parse', 'HEAD^{tree}']))) })
  })
}

export const update = (crew: Crew, workspace: WorkspaceRow): Promise<{ message: string }> =>
  afterUpdate(crew, workspace, 'Work in progress', async ({ hasNews, place: { repository } }) => ({
    message: hasNews
      ? `Your workspace now has what is new on ${repository.baseBranch}.`
      : `There is nothing new on ${repository.baseBranch}.`,
  }))

async function commitAll(git: GitInside, message: string): Promise<void> {
  if (!(await succeeds(git(['symbolic-ref', 'HEAD']))))
    throw refusal('Your workspace is on no branch. Finish the rebase, or switch to a branch, in the terminal.')
  const isMerging = await succeeds(git(['rev-parse', '--verify', 'MERGE_HEAD']))
  // A stash or a cherry-pick leaves conflicts with no merge under way.
  if (isMerging || (await git(['ls-files', '--unmerged'])).length > 0) {
    const marked = namesIn(await git(['diff', '-z', '--name-only', '-G^<<<<<<< ', 'HEAD']))
    if (marked.length > 0) throw unsettled(marked)
  }
  await git(['add', '--all'])
  if (isMerging || !(await succeeds(git(['diff', '--cached', '--quiet']))))
    await git(['commit', '--file=-'], { input: message.replaceAll('\0', '') })
}

const unsettled = (files: string[]): VibeError =>
  refusal(
    `Your changes conflict with newer ones in ${someOf(files)}. Settle the marked lines, or ask Coder to, and try again.`,
  )

/** Git overwrites an ignored file, such as `.env`, without a word. All others are committed by now. */
async function spareIgnored(git: GitInside, commit: string): Promise<void> {
  const added = namesIn(await git(['diff', '-z', '--name-only', '--no-renames', '--diff-filter=A', `HEAD...${commit}`]))
  const hit: string[] = []
  while (added.length > 0) {
    const paths = added.splice(0, PATHS_A_CALL).map((name) => `:(literal)${name}`)
    hit.push(...namesIn(await git(['ls-files', '-z', '--others', '--', ...paths])))
  }
  if (hit.length > 0) throw refusal(`The update would overwrite your ignored ${someOf(hit)}. Move that away first.`)
}

async function merge(git: GitInside, commit: string, name: string): Promise<void> {
  await spareIgnored(git, commit)
  await git(['merge', '--ff', '--message', `Merge ${name}`, commit]).catch(async (error) => {
    const conflicts = namesIn(await git(['diff', '-z', '--name-only', '--diff-filter=U']))
    throw conflicts.length > 0 ? unsettled(conflicts) : error
  })
}

/**
 * An offer reaches the base branch as one new commit, which git cannot tell to be the user's own. Without this link
 * between the two, each line that they have changed again since would conflict.
 */
async function takeBackOffers({ store }: Crew, { id }: WorkspaceRow, git: GitInside): Promise<void> {
  const merged = await store.db
    .selectFrom('workspace_offers')
    .innerJoin('crew_tasks', 'crew_tasks.id', 'workspace_offers.id')
    .select(['workspace_offers.id', 'commit_id', 'merged_commit'])
    .where('workspace_id', '=', id)
    .where('merged_commit', 'is not', null)
    .orderBy('workspace_offers.id')
    .execute()
  for (const offer of merged) {
    const [offered, result] = [offer.commit_id, offer.merged_commit!]
    if (!(await succeeds(git(['cat-file', '-e', result])))) return
    // The user may have moved on to another branch.
    const isOwn = await succeeds(git(['merge-base', '--is-ancestor', offered, 'HEAD']))
    if (isOwn && !(await succeeds(git(['merge-base', '--is-ancestor', result, 'HEAD'])))) {
      const link = ['commit-tree', '-p', offered, '-p', result, '-m', 'Merged after review', `${result}^{tree}`]
      await merge(git, await textOf(git(link)), 'the reviewed changes')
    }
    await store.db.deleteFrom('workspace_offers').where('id', '=', offer.id).execute()
  }
}
