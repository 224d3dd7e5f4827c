import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { errorCode } from '../contracts/errors.ts'
import { remove } from './files.ts'
import { isKnownDead, processIdentity } from './identity.ts'

export const digest = (...parts: unknown[]): string =>
  new Bun.CryptoHasher('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16)

/** Changes when the file is replaced, changed or removed. */
export function stamp(path: string): string {
  const stats = existsSync(path) ? statSync(path) : undefined
  return `${path} ${stats?.size} ${stats?.mtimeMs}`
}

/** A folder named after this process, so that a later one can clear away what a kill left behind. */
export function newWorkFolder(cacheDir: string): string {
  const parent = join(cacheDir, 'unfinished')
  mkdirSync(parent, { recursive: true })
  for (const name of readdirSync(parent)) {
    try {
      if (isKnownDead(Buffer.from(name.split('.')[0]!, 'base64url').toString())) remove(join(parent, name))
    } catch {
      // An installer that outlived its parent may still be writing there; the next run clears it.
    }
  }
  return mkdtempSync(join(parent, `${Buffer.from(processIdentity()).toString('base64url')}.`))
}

function moveIfVacant(from: string, to: string): boolean {
  try {
    renameSync(from, to)
    return true
  } catch (error) {
    if (errorCode(error) === 'ENOTEMPTY' || errorCode(error) === 'EEXIST') return false
    throw error
  }
}

/** Makes a folder of the cache appear whole or not at all. Of two commands that race, the first one's stays. */
export async function publish(
  target: string,
  isWhole: (folder: string) => boolean,
  fill: (folder: string) => Promise<void>,
): Promise<void> {
  const work = newWorkFolder(dirname(target))
  const built = join(work, basename(target))
  try {
    mkdirSync(built)
    await fill(built)
    if (moveIfVacant(built, target) || isWhole(target)) return
    renameSync(target, join(work, 'damaged'))
    moveIfVacant(built, target)
  } finally {
    await rm(work, { recursive: true, force: true })
  }
}
