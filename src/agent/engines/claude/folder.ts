// What Claude Code would find out about the working folder, were it started there.
import { readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { clip } from '../../clip.ts'
import type { Workspace } from '../../tools/workspace.ts'

const GUIDES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']
const MAX_GUIDES = 30
const MAX_GUIDE_CHARS = 40_000
const MAX_FILE_BYTES = 2 ** 20
const IMPORT = /(?<=^|\s)@([\w./-]*\w)/g

/** Undefined unless it is a plain file of some size that the file tools could read too. */
export function readInside(workspace: Workspace, name: string): string | undefined {
  try {
    const { path } = workspace.toRead(name)
    const stats = statSync(path)
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : undefined
  } catch {
    return undefined
  }
}

function guidesIn(workspace: Workspace, folder: string): string[] {
  const own = GUIDES.map((name) => join(folder, name)).filter((name) => readInside(workspace, name))
  return own.length > 0 ? own : [join(folder, 'AGENTS.md')]
}

export function describeFolder(workspace: Workspace, commandFolder: string): string[] {
  const parts = [`The working folder is ${workspace.root}, on ${process.platform}. Tools reach nothing outside it.`]
  const names = new Set(['', commandFolder].flatMap((folder) => guidesIn(workspace, folder)))
  for (const name of names) {
    const text = parts.length <= MAX_GUIDES && readInside(workspace, name)?.trim()
    if (!text) continue
    for (const [, imported] of text.matchAll(IMPORT)) names.add(join(dirname(name), imported!))
    parts.push(`The repository's instructions in ${name}:\n\n${clip(text, MAX_GUIDE_CHARS)}`)
  }
  return parts
}
