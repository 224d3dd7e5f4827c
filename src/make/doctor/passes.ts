import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { digest, stamp } from '../../system/cache.ts'
import { writeAtomic } from '../../system/files.ts'

/** Answers with the problem, or undefined when there is none. */
export type Trial = () => Promise<string | undefined>
export type Try = (inputs: string[], trial: Trial) => Promise<string | undefined>

/** Starting a browser is slow, so a pass stands until the inputs or the system's libraries change. */
export function rememberPasses(cacheDir: string): Try {
  return async (inputs, trial) => {
    const pass = join(cacheDir, 'passed', digest(inputs, stamp('/etc/ld.so.cache')))
    if (existsSync(pass)) return undefined
    const problem = await trial()
    if (!problem && existsSync(cacheDir)) writeAtomic(pass, '')
    return problem
  }
}
