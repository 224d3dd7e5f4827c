import type { Connection, ConnectionTest } from '../../../contracts/connection.ts'
import { VibeError } from '../../../contracts/errors.ts'
import { checkAccess } from '../../../models/access.ts'
import type { Settings } from '../../../system/settings.ts'
import { findProgram, launch, type Started } from './launch.ts'

export const WHO_PAYS: Record<Started['login'], string> = {
  subscription: 'Claude Code is logged in, and uses your subscription.',
  variable:
    'Claude Code has no login of its own, so it uses the Anthropic key that VibeBox was started with, and you pay for what is used.',
  other: 'Claude Code is logged in to an account that pays for what is used.',
}

/** Free, because it only starts the program and asks whose login it has. Only cancelling makes it throw. */
export async function testClaude(
  settings: Settings,
  candidate: Connection,
  signal: AbortSignal,
): Promise<ConnectionTest> {
  let mask = (text: string): string => text
  try {
    const program = findProgram(settings, checkAccess(candidate).model)
    mask = (text) => program.redactor.text(text)
    const { cli, login } = await launch(program, { args: ['--tools=', '--no-session-persistence'] }, signal)
    await cli[Symbol.asyncDispose]()
    return { ok: true, message: WHO_PAYS[login], costUsd: 0 }
  } catch (error) {
    if (signal.aborted || !(error instanceof VibeError)) throw error
    return { ok: false, message: mask(error.message), costUsd: 0 }
  }
}
