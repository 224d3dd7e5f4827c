// Runs the backend from V8's code cache, which spares it most of its parsing and compiling.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'

const [, , rehearsalSocket] = process.argv
const [filename, cache] = [join(__dirname, 'main.js'), join(__dirname, 'main.cache')]
// V8 ignores the cache of another version of itself.
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined
const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, 'latin1')}\n})`
const script = new Script(source, { filename, cachedData })
const main = { exports: {} as { start(socket?: string): Promise<void> } }
script.runInThisContext()(main, require, filename, __dirname)

void main.exports.start(rehearsalSocket).then(() => {
  // The build starts it once. A cache that is made after the start also holds the functions that ran.
  if (!rehearsalSocket) return
  writeFileSync(cache, script.createCachedData())
  process.removeAllListeners('exit')
  process.exit(0)
})
