import { existsSync } from 'node:fs'
import type { Changes, CommentFields, FileDiff } from '../../contracts/changes.ts'
import { NotFound, refusal, VibeError } from '../../contracts/errors.ts'
import type { Verdict } from '../../contracts/tasks.ts'
import { audit } from '../../store/audit.ts'
import { newId, now, storable } from '../../store/store.ts'
import type { Tables } from '../../store/tables.ts'
import type { Git } from '../../system/git.ts'
import type { Desk } from '../desk.ts'
import { begin } from '../flow/steering.ts'
import { compare, objectsOf, readFolder, specPath } from '../git/contents.ts'
import { sharedOrigin } from '../git/origin.ts'
import { whyElsewhere, worktreeHere, worktreeOf } from '../git/record.ts'
import { currentSpec, findTask, saveTask, type Standing, type TaskRow } from '../records.ts'
import { scopeOf } from '../spec/spec.ts'
import { diffOf, MAX_LINE_CHARS } from './diff.ts'

const MAX_UNSENT = 200
const MAX_QUOTED_BYTES = 32 * 2 ** 20

type Reader<T> = (git: Git, from: string, to: string) => Promise<T>

/** Reads the folder as it stands or, once that has gone, what became of it. Nothing where there is no work to read. */
async function readWork<T>(desk: Desk, task: TaskRow, read: Reader<T>): Promise<T | undefined> {
  const worktree = worktreeHere(desk, task)
  if (!worktree) return undefined
  const { baseCommit, mergeCommit, lastCommit, branch, path } = worktree
  if (task.status === 'done' && mergeCommit) {
    const git = await objectsOf(desk, worktree)
    if (await git.contains(`refs/heads/${worktree.baseBranch}`, mergeCommit))
      return read(git, `${mergeCommit}^`, mergeCommit)
  }
  const origin = await sharedOrigin(desk)
  const saved = await origin?.savedElsewhere(task)
  if (!saved && !worktree.isReclaimed && existsSync(path))
    return readFolder(desk, worktree, (git, tree) => read(git, baseCommit, tree))
  const git = await objectsOf(desk, worktree)
  const elsewhere = !saved && whyElsewhere(desk, task)
  if (elsewhere) throw refusal(`${elsewhere} Its changes can be read when that is back.`)
  const last = saved ?? (worktree.isReclaimed ? lastCommit : await git.tipOf(branch))
  if (last) await origin?.fetchMissing(task, last)
  return last && (await git.treeOf(last)) ? read(git, baseCommit, last) : undefined
}

/** The file's name before and after, or nothing where it is unchanged. */
async function namesOf(git: Git, from: string, to: string, path: string): Promise<[string, string] | undefined> {
  const fields = await git.fields(['diff-tree', '-r', '-z', '-M', '--name-status', from, to])
  for (let at = 0; at < fields.length; at++) {
    const isRenamed = fields[at++]!.startsWith('R')
    const oldPath = fields[isRenamed ? at++ : at]!
    if (fields[at] === path) return [oldPath, path]
  }
  return undefined
}

function commentsOf({ store }: Desk, id: string): Promise<Tables['comments'][]> {
  return store.db.selectFrom('comments').selectAll().where('task_id', '=', id).orderBy('id').execute()
}

export async function readChanges(desk: Desk, id: string): Promise<Changes> {
  const task = await findTask(desk.store, id)
  const [files = [], spec, comments] = await Promise.all([
    readWork(desk, task, compare),
    currentSpec(desk.store, id),
    commentsOf(desk, id),
  ])
  const [inScope, worktree] = [spec && scopeOf(spec.text), worktreeOf(task)]
  const kept = worktree && specPath(worktree, task)
  const isOutside = (path: string | null): boolean => !!inScope && path !== null && path !== kept && !inScope(path)
  return {
    files: files.map((file) => ({ ...file, isOutsideSpec: isOutside(file.path) || isOutside(file.oldPath) })),
    comments: comments.map(({ id, path, side, line, text, sent_at }) => {
      return { id, path, side, line, text, isSent: sent_at !== null }
    }),
  }
}

export async function readDiff(desk: Desk, id: string, path: string): Promise<FileDiff> {
  const diff = await readWork(desk, await findTask(desk.store, id), async (git, from, to) => {
    const names = await namesOf(git, from, to, path)
    return names && diffOf(git, from, to, names)
  })
  if (!diff) throw new NotFound(`The task has not changed ${path}.`)
  return diff
}

export function addComment(desk: Desk, id: string, comment: CommentFields): Promise<{ id: string }> {
  const { path, side, line } = comment
  return desk.withTask(id, async (task) => {
    if ((await commentsOf(desk, id)).filter(({ sent_at }) => !sent_at).length >= MAX_UNSENT)
      throw refusal(`${MAX_UNSENT} comments are waiting. Send them back before you add more.`)
    // Taken now, since the agent may move the line before the comment is sent.
    const quote = await readWork(desk, task, async (git, from, to) => {
      const names = await namesOf(git, from, to, path)
      if (!names) return undefined
      const file = side === 'old' ? `${from}:${names[0]}` : `${to}:${path}`
      const text = (await git.attempt(['cat-file', 'blob', file], { maxBytes: MAX_QUOTED_BYTES })).stdout.toString()
      return text ? text.replace(/\n$/, '').split(/\r?\n/, line)[line - 1]?.slice(0, MAX_LINE_CHARS) : undefined
    })
    if (quote === undefined) throw new VibeError('usage', `The changes have no ${side} line ${line} in ${path}.`)
    const row = {
      ...comment,
      text: storable(comment.text),
      quote: storable(quote),
      id: newId(),
      task_id: id,
      created_at: now(),
    }
    await saveTask(desk.store, task, {}, (tx) => tx.insertInto('comments').values(row).execute())
    return { id: row.id }
  })
}

export function removeComment(desk: Desk, id: string, commentId: string): Promise<void> {
  return desk.withTask(id, async (task) => {
    if (!(await commentsOf(desk, id)).some((comment) => comment.id === commentId))
      throw new NotFound('There is no such comment.')
    await saveTask(desk.store, task, {}, (tx) => tx.deleteFrom('comments').where('id', '=', commentId).execute())
  })
}

function wordComment({ path, side, line, quote, text }: Tables['comments']): string {
  return `${path}:${line}${side === 'old' ? ' (as it was before your change)' : ''}\n> ${quote ?? ''}\n${text}`
}

export function sendBack(desk: Desk, id: string, text: string): Promise<Standing> {
  return desk.withTask(id, async (task) => {
    const unsent = (await commentsOf(desk, id)).filter(({ sent_at }) => !sent_at)
    if (unsent.length === 0 && !text.trim())
      throw new VibeError('usage', 'There is nothing to send. Comment on a line, or write a message.')
    if (task.stage === 'todo' || task.stage === 'spec')
      throw refusal(`Task #${task.number} is not being implemented, so there is nothing to send back.`)
    const opening = 'The user has reviewed your changes. Deal with each point, then finish as before.'
    const points = [text.trim(), ...unsent.map(wordComment)].filter(Boolean).join('\n\n')
    const commit = (JSON.parse(task.verdict ?? 'null') as Verdict | null)?.commit
    const deed = { projectId: task.project_id, subject: `#${task.number} ${task.title}`, subjectId: id }
    await begin(desk, task, 'implement', `${opening}\n\n${points}`, async (tx) => {
      const comments = tx.updateTable('comments').set({ sent_at: now() })
      await comments.where('task_id', '=', id).where('sent_at', 'is', null).execute()
      await audit(tx, { ...deed, action: 'task.returned', commit, text: points })
    })
    await saveTask(desk.store, task, {})
    return { id, status: task.status, note: task.note }
  })
}
