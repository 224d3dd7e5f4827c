import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { downloadEnv } from '../src/make/doctor/network.ts'
import { pnpmInstall, REGISTRY_SETTINGS } from '../src/make/doctor/toolchain.ts'
import { digest, publish } from '../src/system/cache.ts'
import { remove, toJson } from '../src/system/files.ts'
import { INSTALL_DIR, type Settings } from '../src/system/settings.ts'
import { timeCommand } from './timing.ts'

/** drivelist has no prebuilt binary, and only lists drives in a file dialog. */
const WITHOUT_DRIVELIST = `nodeOptions.plugins.unshift({ name: 'drivelist', setup(build) {
  build.onResolve({ filter: /^drivelist$/ }, ({ path }) => ({ path, namespace: 'none' }))
  build.onLoad({ filter: /./, namespace: 'none' }, () => ({ contents: 'exports.list = async () => []' }))
} })\n`

/** The same Theia packages as the IDE's, built by Theia's own command. Gives the backend's script. */
export async function buildStockTheia(settings: Settings, node: string): Promise<string> {
  const ours: Record<string, string> = JSON.parse(
    readFileSync(join(INSTALL_DIR, 'ide/package.json'), 'utf8'),
  ).dependencies
  const theias = Object.entries(ours).filter(([name]) => name.startsWith('@theia/'))
  const manifest = {
    name: 'stock-theia',
    dependencies: Object.fromEntries(theias),
    devDependencies: { '@theia/cli': ours['@theia/core'] },
    theia: { frontend: { config: { preferences: { 'security.workspace.trust.enabled': false } } } },
  }
  const folder = join(settings.cacheDir, `stock-theia-${digest(manifest)}`)
  const isWhole = (path: string): boolean => existsSync(join(path, 'lib/backend/main.js'))
  if (!isWhole(folder))
    await publish(folder, isWhole, async (cwd) => {
      const env = downloadEnv(settings.env, REGISTRY_SETTINGS)
      const run = (...argv: string[]): Promise<number> => timeCommand({ argv, cwd, env }, new AbortController().signal)
      const theia = (verb: string): Promise<number> =>
        run(node, 'node_modules/@theia/cli/bin/theia.js', verb, '--mode', 'production')
      writeFileSync(join(cwd, 'package.json'), toJson(manifest))
      await run(...pnpmInstall(settings, join(cwd, '../store')), '--no-frozen-lockfile', '--config.node-linker=hoisted')
      await theia('generate')
      const script = join(cwd, 'esbuild.mjs')
      writeFileSync(script, readFileSync(script, 'utf8').replace('const browserContext', `${WITHOUT_DRIVELIST}$&`))
      await theia('build')
      remove(join(cwd, 'node_modules'))
    })
  return join(folder, 'lib/backend/main.js')
}
