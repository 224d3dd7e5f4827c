import { expect, test } from 'bun:test'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runBundler } from '../../src/server/bundle.ts'
import { scratch } from '../support/scratch.ts'

test('a bundler that hangs is killed and tried again, and one that fails is not', async () => {
  const hangs = ['/bin/sh', '-c', 'exec /bin/sleep 600']
  await expect(runBundler(hangs, [1, 1])).rejects.toThrow('did not end')

  const tries = join(scratch(), 'tries')
  const fails = ['/bin/sh', '-c', 'echo once >> "$0"; echo "No such module" >&2; exit 1', tries]
  await expect(runBundler(fails)).rejects.toThrow('No such module')
  expect(readFileSync(tries, 'utf8')).toBe('once\n')

  await runBundler(['/bin/sh', '-c', '/bin/sleep 0.2'], [1, 60_000])
})
