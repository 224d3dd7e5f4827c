import { relative, resolve } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { isInside, realPath } from '../../system/files.ts'
import { ToolError } from '../tool.ts'

export interface Place {
  /** Absolute, with no link in it. */
  path: string
  /** Relative to the root: the name by which the model knows it. */
  name: string
}

export interface Guards {
  /** Leaves out every tool that can change anything, the shell too. */
  isReadOnly?: boolean
  /** Each change by a file tool needs an approval. */
  asksBeforeEdits?: boolean
  /** In `.gitignore`'s syntax. No file tool may change these. */
  protectedPaths?: string[]
}

/** Decides which paths the tools may read and write. */
export class Workspace {
  readonly root: string
  readonly writable: string[]
  readonly home: string
  readonly asksBeforeEdits: boolean
  readonly #protected: Ignore

  constructor(root: string, writable: string[], home: string, guards: Guards = {}) {
    this.asksBeforeEdits = guards.asksBeforeEdits ?? false
    // Case is overlooked, as some file systems do.
    this.#protected = ignore({ ignorecase: true, allowRelativePaths: true }).add(guards.protectedPaths ?? [])
    this.root = realPath(resolve(root))
    this.home = realPath(home)
    this.writable = guards.isReadOnly ? [] : writable.map((folder) => this.toRead(folder).path)
  }

  /** A root that VibeBox itself placed below its home can be used; nothing else there can. */
  isHidden(path: string): boolean {
    return isInside(this.home, this.root) && isInside(path, this.home)
  }

  canWrite(path: string): boolean {
    return this.writable.some((folder) => isInside(path, folder))
  }

  toRead(given: string): Place {
    if (given.includes('\0')) throw new ToolError('A path cannot hold a NUL character.')
    const path = realPath(resolve(this.root, given))
    if (!isInside(path, this.root))
      throw new ToolError(`${given} is outside the working folder, or is a link that leads out of it.`)
    if (this.isHidden(path)) throw new ToolError(`${given} is part of VibeBox's own data, which tools cannot use.`)
    return { path, name: relative(this.root, path) || '.' }
  }

  toWrite(given: string): Place {
    const place = this.toRead(given)
    if (place.name.toLowerCase().split('/').includes('.git'))
      throw new ToolError(`${given} belongs to git, and cannot be changed directly.`)
    // A link is protected by its own name as well as by where it leads.
    const names = [place.name, relative(this.root, resolve(this.root, given))]
    if (names.some((name) => name && !name.startsWith('../') && this.#protected.ignores(name)))
      throw new ToolError(`${given} is protected by the project's rules, and must not be changed in any way.`)
    if (this.canWrite(place.path)) return place
    const folders = this.writable.map((folder) => relative(this.root, folder)).join(', ')
    throw new ToolError(`${given} is read-only.${folders && ` You can write only in: ${folders}.`}`)
  }
}
