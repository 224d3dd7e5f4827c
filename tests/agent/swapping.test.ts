import { expect, test } from 'bun:test'
import { readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '../support/scratch.ts'
import { rig } from './rig.ts'

test('a folder that keeps turning into a link lets nothing outside be read or written', async () => {
  const outside = scratch({ 'note.txt': 'private', 'private.txt': '' })
  await using t = await rig({ 'folder/note.txt': 'harmless' })
  symlinkSync(outside, join(t.root, 'link'))
  const swap = `import { exchange } from '${join(import.meta.dir, '../../src/system/exchange.ts')}'
    for (console.log('on'); ; ) await exchange('folder', 'link')`
  const swapper = Bun.spawn([process.execPath, '-e', swap], { cwd: t.root, env: {} })
  using _ = { [Symbol.dispose]: () => swapper.kill('SIGKILL') }
  await swapper.stdout.getReader().read()
  const results = []
  for (let round = 0; round < 150 || !results.join().includes('harmless'); round++)
    for (const [tool, input] of [
      ['read', { path: 'folder/note.txt' }],
      ['list', {}],
      ['write', { path: `folder/${round}/new.txt`, content: '' }],
    ])
      results.push(await t.use(tool, input).catch(({ message }) => message))
  expect(results.join()).not.toContain('private')
  expect(readdirSync(outside).toSorted()).toEqual(['note.txt', 'private.txt'])
})
