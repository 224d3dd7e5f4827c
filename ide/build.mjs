// Bundles the application into the folder that is named. It does the job of `theia build` with a third of its packages.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { monacoNlsPlugin, nativeDependenciesPlugin } from '@theia/bundle-plugin/lib/esbuild-plugin.js'
import { build } from 'esbuild'
import { nodeModulesPolyfillPlugin } from 'esbuild-plugins-node-modules-polyfill'
import { grammars } from 'tm-grammars'

const [frontend, backend] = ['frontend', 'backend'].map((name) => resolve(process.argv[2], name))
const languages = JSON.parse(readFileSync('src/browser/languages.json', 'utf8'))
const scopes = Object.fromEntries(grammars.filter(({ name }) => name in languages).map((g) => [g.name, g.scopeName]))
const common = { bundle: true, minify: true, target: 'es2023', logLevel: 'error' }

/** Leaves out modules that Theia imports and this application never uses. */
const without = (stubs) => ({
  name: 'without',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(${Object.keys(stubs).join('|')})$`) }, ({ path }) => ({
      path,
      namespace: 'stub',
    }))
    onLoad({ filter: /./, namespace: 'stub' }, ({ path }) => ({ contents: stubs[path] }))
  },
})

await Promise.all([
  build({
    ...common,
    entryPoints: {
      bundle: 'src/browser/main.ts',
      'editor.worker': '@theia/monaco-editor-core/esm/vs/editor/common/services/editorWebWorkerMain.js',
    },
    outdir: frontend,
    mainFields: ['browser', 'module', 'main'],
    alias: { msgpackr: 'msgpackr/index-no-eval' },
    define: { GRAMMAR_SCOPES: JSON.stringify(scopes) },
    loader: Object.fromEntries('ttf eot svg woff woff2 png gif wasm'.split(' ').map((type) => [`.${type}`, 'file'])),
    plugins: [
      // Ajv needs `eval`, and only reads files that list several folders.
      without({
        'socket.io-client': '',
        ajv: 'module.exports = class { compile = () => () => false }',
        // The keys of translations, the addresses of JSON schemas, and a stand-in that is only asked for constants.
        '../../src/common/i18n/nls.metadata.json': 'module.exports = { keys: {}, messages: {} }',
        './catalog.json': 'exports.schemas = []',
        fs: '',
        // The terminal is drawn as text, which needs no GPU and starts sooner.
        'xterm-addon-webgl': 'exports.WebglAddon = class { activate() {} dispose() {} }',
      }),
      monacoNlsPlugin(),
      nodeModulesPolyfillPlugin({ globals: { Buffer: true, process: false } }),
    ],
  }),
  build({
    ...common,
    entryPoints: { main: 'src/node/main.ts', start: 'src/node/start.ts' },
    outdir: backend,
    platform: 'node',
    mainFields: ['node', 'module', 'main'],
    assetNames: 'native/[name]',
    loader: { '.node': 'file' },
    external: ['electron', 'keytar'],
    plugins: [
      without({ 'socket.io': '', nano: '', drivelist: 'exports.list = async () => []' }),
      nativeDependenciesPlugin({ pty: true, ripgrep: true, trash: false, nativeBindings: {} }),
    ],
  }),
])

cpSync('node_modules/@theia/terminal/src/node/shell-integrations', join(backend, 'shell-integrations'), {
  recursive: true,
})
cpSync('package.json', join(backend, 'package.json'))
cpSync('src/node/bashrc', join(backend, 'bashrc'))
cpSync('src/browser/index.html', join(frontend, 'index.html'))
for (const name of Object.keys(languages))
  cpSync(`node_modules/tm-grammars/grammars/${name}.json`, join(frontend, `grammar-${name}.json`))

// A first start makes the backend's code cache.
mkdirSync('rehearsal', { recursive: true })
const rehearsal = { cwd: 'rehearsal', env: { HOME: resolve('rehearsal') } }
execFileSync(process.execPath, [join(backend, 'start.js'), `./${process.pid}.sock`], { ...rehearsal, stdio: 'pipe' })

// The gateway sends the frontend as it lies here.
await Promise.all(
  readdirSync(frontend).map(async (name) => {
    const path = join(frontend, name)
    writeFileSync(`${path}.gz`, await promisify(gzip)(readFileSync(path)))
    rmSync(path)
  }),
)
