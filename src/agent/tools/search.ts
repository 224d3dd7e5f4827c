import { z } from 'zod'
import { errorMessage } from '../../contracts/errors.ts'
import { defineTool, type Tool, ToolError } from '../tool.ts'
import { isBinary } from './files.ts'
import { walk } from './walk.ts'
import type { Workspace } from './workspace.ts'

export const MAX_MATCHES = 100
const MAX_SEARCHED_BYTES = 10 * 2 ** 20
const SHOWN_CHARS = 240

export function searchTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'search',
    description: 'Find the lines that match a JavaScript regular expression, in the files that list shows.',
    input: z.object({
      pattern: z.string().min(1),
      path: z.string().default('.'),
      glob: z.string().optional(),
      ignoreCase: z.boolean().optional(),
    }),
    async run({ pattern, path, glob, ignoreCase }, { signal, redactor }) {
      const expression = compile(pattern, ignoreCase)
      const matches: string[] = []
      const unread: string[] = []
      for await (const found of walk(workspace, workspace.toRead(path), signal, glob)) {
        signal.throwIfAborted()
        if (!found.isFile) continue
        const file = Bun.file(found.path)
        const bytes = file.size > MAX_SEARCHED_BYTES ? undefined : await file.bytes().catch(() => undefined)
        if (!bytes) unread.push(found.name)
        if (!bytes || isBinary(bytes)) continue
        // Masking comes first, or a pattern could spell out a secret one letter at a time.
        for (const [index, line] of redactor.text(new TextDecoder().decode(bytes)).split(/\r?\n/).entries()) {
          const at = line.search(expression)
          if (at < 0) continue
          if (matches.length === MAX_MATCHES) return `${matches.join('\n')}\n[There are more. Narrow the search.]`
          const start = line.length > SHOWN_CHARS ? Math.max(0, at - SHOWN_CHARS / 2) : 0
          matches.push(`${found.name}:${index + 1}:${line.slice(start, start + SHOWN_CHARS).toWellFormed()}`)
        }
      }
      const note = unread.length > 0 ? `\n[Too large or unreadable, so not searched: ${unread.join(', ')}]` : ''
      return (matches.join('\n') || 'No matches.') + note
    },
  })
}

function compile(pattern: string, ignoreCase = false): RegExp {
  try {
    return new RegExp(pattern, ignoreCase ? 'i' : '')
  } catch (error) {
    throw new ToolError(errorMessage(error))
  }
}
