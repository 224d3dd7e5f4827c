import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { publish } from '../src/system/cache.ts'
import type { Settings } from '../src/system/settings.ts'
import { fetchProgram } from './test-conda.ts'
import { testCache } from './test-electron.ts'

const VERSION = '4.18'

const folderOf = (settings: Settings): string => join(testCache(settings), `seaweedfs-${VERSION}`)
const programIn = (folder: string): string => join(folder, 'weed')

export const findTestSeaweed = (settings: Settings): string | undefined =>
  [programIn(folderOf(settings))].find(existsSync)

export const installTestSeaweed = (settings: Settings): Promise<void> =>
  publish(
    folderOf(settings),
    (folder) => existsSync(programIn(folder)),
    (target) => fetchProgram(`seaweedfs=${VERSION}`, 'weed', target),
  )
