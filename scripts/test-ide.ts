import { progress } from '../src/cli/output.ts'
import { VibeError } from '../src/contracts/errors.ts'
import { buildIde } from '../src/hosting/workspaces/build.ts'
import { runProcess, succeeded } from '../src/system/process.ts'
import { INSTALL_DIR, type Settings } from '../src/system/settings.ts'

async function checkTypes(folder: string): Promise<void> {
  const argv = [process.execPath, '--bun', 'node_modules/.bin/tsc', '-p', folder]
  const result = await runProcess({ argv, cwd: INSTALL_DIR, env: { PATH: process.env.PATH } }, { timeoutMs: 300_000 })
  if (!succeeded(result)) throw new VibeError('failed', `The types in ide/ do not check:\n${result.output}`)
}

/** Builds the IDE if its sources have changed. Only then are Theia's packages there to check its types against. */
export const prepareIde = (settings: Settings): Promise<string> =>
  buildIde(settings, { say: progress, inspect: checkTypes })
