import type { ChangedFile } from '../../contracts/changes.ts'
import type { Git } from '../../system/git.ts'
import type { Assignment } from '../assignment.ts'
import { compare, objectsOf, readFolder, specPath } from '../git/contents.ts'

export interface Hunk {
  /** The first added line. Where none is added, the line before those that are gone. */
  start: number
  added: string[]
  removed: string[]
}

/** What a path holds, with git's mode for it. */
export interface Version {
  content: Buffer | string
  mode: string
}

export const pathsOf = ({ path, oldPath }: ChangedFile): string[] => (oldPath ? [oldPath, path] : [path])

/** A task's change, without the spec that is kept with it. */
export class Change {
  readonly #hunks = new Map<ChangedFile, Promise<Hunk[]>>()

  private constructor(
    private readonly git: Git,
    private readonly signal: AbortSignal,
    private readonly base: string,
    private readonly tip: string,
    readonly files: ChangedFile[],
  ) {}

  /** Up to a commit, or else of the folder as it stands. */
  static async of({ desk, task, worktree, signal }: Assignment, commit?: string): Promise<Change> {
    const [git, tip] = commit
      ? [await objectsOf(desk, worktree), commit]
      : await readFolder(desk, worktree, async (seen, tree) => [seen, tree] as const)
    const files = await compare(git, worktree.baseCommit, tip)
    const kept = specPath(worktree, task)
    return new Change(
      git,
      signal,
      worktree.baseCommit,
      tip,
      files.filter(({ path }) => path !== kept),
    )
  }

  hunksOf(file: ChangedFile): Promise<Hunk[]> {
    if (!this.#hunks.has(file)) this.#hunks.set(file, this.#diff(['-p', '-U0', '-M'], pathsOf(file)).then(toHunks))
    return this.#hunks.get(file)!
  }

  /** Undefined where there was no file. */
  async before(path: string): Promise<Version | undefined> {
    this.signal.throwIfAborted()
    const entry = await this.git.text(['ls-tree', this.base, '--', `:(literal)${path}`])
    const [mode, type, id] = entry.split(/\s/)
    return type === 'blob' ? { mode: mode!, content: await this.git.bytes(['cat-file', 'blob', id!]) } : undefined
  }

  async withConflictMarkers(): Promise<string[]> {
    const suspects = new Set((await this.#diff(['-z', '--name-only', '-G^(<{7}|>{7})( |$)'])).split('\0'))
    const found: string[] = []
    for (const file of this.files.filter(({ path }) => suspects.has(path))) {
      const lines = (await this.hunksOf(file)).flatMap(({ added }) => added)
      if (lines.some((line) => /^(<{7}|>{7})( |$)/.test(line))) found.push(file.path)
    }
    return found
  }

  #diff(options: string[], paths: string[] = []): Promise<string> {
    this.signal.throwIfAborted()
    const literal = paths.map((path) => `:(literal)${path}`)
    return this.git.text(['diff-tree', '-r', ...options, this.base, this.tip, '--', ...literal])
  }
}

function toHunks(patch: string): Hunk[] {
  const hunks: Hunk[] = []
  let open: Hunk | undefined
  for (const line of patch.split('\n')) {
    if (line.startsWith('@@ ')) hunks.push((open = { start: Number(/\+(\d+)/.exec(line)![1]), added: [], removed: [] }))
    else if (line.startsWith('diff ')) open = undefined
    else if (line[0] === '+') open?.added.push(line.slice(1))
    else if (line[0] === '-') open?.removed.push(line.slice(1))
  }
  return hunks
}
