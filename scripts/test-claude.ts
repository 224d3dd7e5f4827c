import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { TESTED_VERSION } from '../src/agent/engines/claude/launch.ts'
import { publish } from '../src/system/cache.ts'
import type { Settings } from '../src/system/settings.ts'
import { testCache } from './test-electron.ts'

const folderOf = (settings: Settings): string => join(testCache(settings), `claude-code-${TESTED_VERSION}`)
const hasClaude = (folder: string): boolean => existsSync(join(folder, 'claude'))

/** The folder of the Claude Code that the tests drive. The developer's own is never used. */
export const findTestClaude = (settings: Settings): string | undefined => [folderOf(settings)].find(hasClaude)

/** At 300 MB it is too large to be a dependency. This is its makers' package of the program alone. */
export function installTestClaude(settings: Settings): Promise<void> {
  return publish(folderOf(settings), hasClaude, async (folder) => {
    const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}@${TESTED_VERSION}`
    const archive = await Bun.$`npm pack ${name} --loglevel=error`.cwd(dirname(folder)).text()
    await Bun.$`tar -xzf ${archive.trim()} -C ${folder} --no-same-owner --strip-components=1`.cwd(dirname(folder))
  })
}
