import { join } from 'node:path'
import { z } from 'zod'
import { errorMessage, VibeError } from '../../contracts/errors.ts'
import { capture } from '../../system/capture.ts'
import { hold } from '../../system/held.ts'
import { PLAIN_BUN } from '../../system/process.ts'
import { defineTool, type Tool, type ToolContext, ToolError } from '../tool.ts'
import { isBinary } from './files.ts'
import type { Matching } from './matcher.ts'
import { type Found, walk } from './walk.ts'
import type { Workspace } from './workspace.ts'

export const MAX_MATCHES = 100
const MAX_SEARCHED_BYTES = 10 * 2 ** 20
/** This much text is given to one process, which has this long for it. */
const BATCH_CHARS = 4 * 2 ** 20
const BATCH_MS = 20_000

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
      const { flags } = compile(pattern, ignoreCase)
      const matches: string[] = []
      const unread: string[] = []
      const walked = walk(workspace, workspace.toRead(path), signal, glob)
      for await (const files of batchesOf(walked, unread, { signal, redactor })) {
        matches.push(...(await match({ pattern, flags, files, most: MAX_MATCHES + 1, timeoutMs: BATCH_MS }, signal)))
        if (matches.length > MAX_MATCHES)
          return `${matches.slice(0, MAX_MATCHES).join('\n')}\n[There are more. Narrow the search.]`
      }
      const note = unread.length > 0 ? `\n[Too large or unreadable, so not searched: ${unread.join(', ')}]` : ''
      return (matches.join('\n') || 'No matches.') + note
    },
  })
}

async function bytesOf(path: string): Promise<Uint8Array | undefined> {
  using held = hold(path)
  const file = Bun.file(held.path)
  return file.size > MAX_SEARCHED_BYTES ? undefined : await file.bytes()
}

/** The texts of the files. Those that cannot be read are added to `unread`. */
async function* batchesOf(
  walked: AsyncIterable<Found>,
  unread: string[],
  { signal, redactor }: Pick<ToolContext, 'signal' | 'redactor'>,
): AsyncGenerator<Matching['files']> {
  const files: Matching['files'] = []
  let chars = 0
  for await (const { name, path, isFile } of walked) {
    signal.throwIfAborted()
    if (!isFile) continue
    const bytes = await bytesOf(path).catch(() => undefined)
    if (!bytes) unread.push(name)
    if (!bytes || isBinary(bytes)) continue
    // Masking comes first, or a pattern could spell out a secret one letter at a time.
    files.push({ name, text: redactor.text(new TextDecoder().decode(bytes)) })
    if ((chars += bytes.length) < BATCH_CHARS) continue
    chars = 0
    yield files.splice(0)
  }
  if (files.length > 0) yield files
}

async function match(matching: Matching, signal: AbortSignal): Promise<string[]> {
  const command = { argv: [...PLAIN_BUN, join(import.meta.dir, 'matcher.ts')], cwd: '/', env: {} }
  const call = { input: JSON.stringify(matching), signal, timeoutMs: matching.timeoutMs }
  const ended = await capture(command, call).catch((error) => {
    signal.throwIfAborted()
    if (!(error instanceof VibeError)) throw error
  })
  if (ended?.code === 0) return JSON.parse(ended.stdout.toString())
  throw new ToolError(ended?.stderr || 'That pattern takes too long. Use one with fewer repeats, and none nested.')
}

function compile(pattern: string, ignoreCase = false): RegExp {
  try {
    return new RegExp(pattern, ignoreCase ? 'i' : '')
  } catch (error) {
    throw new ToolError(errorMessage(error))
  }
}
