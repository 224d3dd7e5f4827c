// What comes of a call, for the model and for the log, on either engine.
import { type Content, textBlock, textOf } from '../contracts/messages.ts'
import type { CallResult } from '../store/transcript.ts'
import { clip } from './clip.ts'
import { type Tool, type ToolContext, ToolError, type ToolOutput } from './tool.ts'

export const MAX_RESULT_CHARS = 60_000
const MAX_LOGGED_CHARS = 4000
const MAX_SUMMARY_CHARS = 120

export const INTERRUPTED: CallResult = {
  status: 'failed',
  content: 'This call was interrupted, and may have partly run. Check how things stand before you repeat it.',
}

export const wentWrong = ({ status }: CallResult): boolean => status === 'failed' || status === 'rejected'

/** Runs a tool, and gives its result masked and bounded. A `ToolError` is a result too; any other error is thrown. */
export async function carryOut(
  tool: Pick<Tool, 'run'>,
  input: unknown,
  context: ToolContext,
  maxChars = MAX_RESULT_CHARS,
): Promise<CallResult> {
  const result = await tool.run(input, context).then(toResult, (error): CallResult => {
    // A call that was cut short has not been turned down: it may have done something.
    context.signal.throwIfAborted()
    if (!(error instanceof ToolError)) throw error
    return { status: 'rejected', content: error.message }
  })
  const masked = context.redactor.json(result)
  return { ...masked, content: bounded(masked.content, maxChars) }
}

function toResult(output: ToolOutput): CallResult {
  if (typeof output === 'string') return { status: 'ok', content: output }
  if ('finish' in output) return { status: 'finished', content: 'Finished.', value: output.finish }
  const { failed, ...rest } = output
  return { status: failed ? 'failed' : 'ok', ...rest }
}

/** Providers refuse blank text. */
function bounded(content: Content, maxChars: number): Content {
  const fit = (text: string): string => (text.trim() ? clip(text, maxChars) : '(nothing)')
  if (typeof content === 'string' || content.length === 0) return fit(textOf(content))
  return content.map((block) => (block.type === 'text' ? textBlock(fit(block.text)) : block))
}

/** The `summary` of a `tool.started`. Mask the input first. */
export function summarise(input: unknown): string {
  const { command, pattern, path, file_path, url, name, patch, questions } = Object(input)
  const patched = /^\+\+\+ (?:b\/)?(.+)/m.exec(String(patch))?.[1]
  const candidates = [command, pattern, path, file_path, url, name, patched, questions?.[0]?.question]
  const subject: string = candidates.find((value) => typeof value === 'string') ?? ''
  return subject.split('\n')[0]!.slice(0, MAX_SUMMARY_CHARS).toWellFormed()
}

/** The `output` of a `tool.finished`. Mask the content first. */
export const loggedOutput = (content: Content): string => clip(textOf(content), MAX_LOGGED_CHARS)
