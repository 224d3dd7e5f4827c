import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Keeper } from '../keeper.ts'

const FOLDER = join(homedir(), '.theia/kept')

/** One file a key, replaced whole, so that a kill leaves the old value or the new. */
export const diskKeeper: Keeper = {
  async load() {
    mkdirSync(FOLDER, { recursive: true })
    const names = readdirSync(FOLDER).filter((name) => name.endsWith('.json'))
    return names.flatMap((name) => {
      try {
        return [JSON.parse(readFileSync(join(FOLDER, name), 'utf8'))]
      } catch {
        return []
      }
    })
  },

  async keep(key, value) {
    const path = join(FOLDER, `${createHash('sha256').update(key).digest('hex')}.json`)
    if (value === null) return rmSync(path, { force: true })
    mkdirSync(FOLDER, { recursive: true })
    writeFileSync(`${path}.part`, JSON.stringify([key, value]), { flush: true })
    renameSync(`${path}.part`, path)
  },
}
