import { closeSync, openSync } from 'node:fs'
import { IS_MAC } from './platform.ts'

const EXCLUSIVE_WITHOUT_WAITING = 2 | 4
const RETRY_MS = 25

/** Locks a file, or gives nothing if another holds it for longer than `waitMs`. The kernel frees a dead process's lock. */
export async function lockFile(path: string, waitMs = 0): Promise<Disposable | undefined> {
  const { dlopen } = await import('bun:ffi')
  const libc = dlopen(IS_MAC ? 'libSystem.B.dylib' : 'libc.so.6', { flock: { args: ['i32', 'i32'], returns: 'i32' } })
  const file = openSync(path, 'a')
  try {
    for (let waited = 0; libc.symbols.flock(file, EXCLUSIVE_WITHOUT_WAITING) !== 0; waited += RETRY_MS) {
      if (waited >= waitMs) return void closeSync(file)
      await Bun.sleep(RETRY_MS)
    }
    return { [Symbol.dispose]: () => closeSync(file) }
  } finally {
    libc.close()
  }
}
