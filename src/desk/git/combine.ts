import { VibeError } from '../../contracts/errors.ts'
import type { Git } from '../../system/git.ts'
import { someOf } from './names.ts'
import type { Worktree } from './record.ts'

const MAX_EXPLAINED = 20

export interface Combined {
  /** Where there are conflicts, its files hold git's markers. */
  tree: string
  isClean: boolean
  conflicts: string[]
  /** What git says of each. */
  messages: string[]
}

/** Merges in memory: no branch, index or file changes. */
export async function combine(git: Git, ours: string, theirs: string): Promise<Combined> {
  const { code, stdout, stderr } = await git.attempt(['merge-tree', '--write-tree', '--name-only', '-z', ours, theirs])
  const [tree, ...rest] = stdout.toString().split('\0')
  if (!tree || (code !== 0 && code !== 1)) throw new VibeError('failed', `git could not merge: ${stderr}`)
  const messages = rest.filter((field) => /^CONFLICT .*\n$/s.test(field)).map((field) => field.trim())
  return { tree, isClean: code === 0, conflicts: rest.slice(0, rest.indexOf('')), messages }
}

/** A line for each file, with the commits of the base branch that touched it. */
export async function explainConflicts(git: Git, worktree: Worktree, base: string, paths: string[]): Promise<string> {
  const lines: string[] = []
  for (const path of paths.slice(0, MAX_EXPLAINED)) {
    const range = `${worktree.baseCommit}..${base}`
    const args = ['rev-list', '--no-commit-header', '--format=%h "%s" by %an', range, '--', `:(literal)${path}`]
    const commits = await git.text(args)
    lines.push(commits ? `- ${path}, changed in ${someOf(commits.split('\n'), 3)}` : `- ${path}`)
  }
  if (paths.length > MAX_EXPLAINED) lines.push(`- and ${paths.length - MAX_EXPLAINED} more files`)
  return lines.join('\n')
}

/** The files that still hold a marker from catching up. Git labels it with the task's branch. */
export function unsettledFiles(git: Git, { baseCommit, branch }: Worktree, commit: string): Promise<string[]> {
  const marker = `<<<<<<< refs/heads/${branch}`
  return git.fields(['diff-tree', '-r', '-z', '--name-only', '--no-textconv', `-S${marker}`, baseCommit, commit])
}
