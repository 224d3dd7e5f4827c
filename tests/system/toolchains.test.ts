import { expect, test } from 'bun:test'
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { runInWorkspace } from '../../src/agent/tools/command.ts'
import { findRegistries } from '../../src/system/registries.ts'
import { sandbox } from '../agent/rig.ts'
import { noNamespaces } from '../support/confined.ts'
import { scratch } from '../support/scratch.ts'

const printing = (path) => `#!/bin/sh\nhere=$(dirname "$(readlink -f "$0")"); cat ${path}`

test.skipIf(noNamespaces)(
  "toolchains in the user's home run and cannot be changed, and the secrets beside them are unseen",
  async () => {
    const programs = {
      '.fnm/v22/bin/node': printing('$here/../lib/version'),
      '.npm-global/lib/node_modules/pnpm/bin/pnpm.cjs': printing('$here/../version'),
      '.pyenv/shims/python3': printing('$PYENV_ROOT/versions/3/version'),
      '.cargo/bin/rustup': printing('$RUSTUP_HOME/toolchains/stable/version'),
      'sdk/go/bin/go': printing('$here/../src/version'),
      '.asdf/shims/ruby': printing('$ASDF_DATA_DIR/installs/ruby/version'),
      '.local/share/mise/real': printing('~/.tool-versions'),
      '.local/bin/uv': printing('$UV_PYTHON_INSTALL_DIR/3/version'),
    }
    const versions = {
      node: '.fnm/v22/lib',
      pnpm: '.npm-global/lib/node_modules/pnpm',
      python3: '.pyenv/versions/3',
      cargo: '.rustup/toolchains/stable',
      go: 'sdk/go/src',
      ruby: '.asdf/installs/ruby',
      uv: '.local/share/uv/python/3',
    }
    const secrets =
      '.npmrc .ssh/id .cargo/credentials.toml .local/bin/deploy .local/share/uv/credentials/a .asdf/tmp/a .m2/settings.xml'
    const HOME = scratch({
      ...programs,
      ...Object.fromEntries(Object.entries(versions).map(([name, folder]) => [`${folder}/version`, `${name} `])),
      ...Object.fromEntries(secrets.split(' ').map((path) => [path, 'PRIVATE'])),
      '.config/mise/config.toml': '[tools]\nnode = "22"\n[env]\nTOKEN = "PRIVATE"\n',
    })
    for (const path of Object.keys(programs)) chmodSync(join(HOME, path), 0o755)
    mkdirSync(join(HOME, '.npm-global/bin'))
    symlinkSync('../lib/node_modules/pnpm/bin/pnpm.cjs', join(HOME, '.npm-global/bin/pnpm'))
    symlinkSync('rustup', join(HOME, '.cargo/bin/cargo'))
    symlinkSync('.fnm/v22', join(HOME, 'shell-123'))
    symlinkSync('../share/mise/real', join(HOME, '.local/bin/mise'))
    const bins = 'shell-123/bin .npm-global/bin .pyenv/shims .cargo/bin sdk/go/bin .asdf/shims .local/bin'.split(' ')
    const env = { HOME, PATH: [...bins.map((bin) => join(HOME, bin)), '/usr/bin'].join(':') }
    const options = {
      root: scratch(),
      sandbox,
      policy: [],
      reach: { home: join(scratch(), 'home') },
      settings: { home: scratch(), env },
    }
    const run = async (line) => (await runInWorkspace(options, line, { timeoutMs: 60_000 })).output
    const names = Object.keys(versions)
    expect(await run(`${names.join(';')}; mise; echo kept > ~/cache`)).toBe(`${names.join(' ')} node 22\n`)
    expect(await run(`cat ~/cache; grep -r PRIVATE ${HOME} ~; touch $PYENV_ROOT/x`)).toMatch(
      /^kept\ntouch.*Read-only file system\n$/,
    )
    expect((await runInWorkspace({ ...options, root: HOME }, 'mise', { timeoutMs: 60_000 })).output).toBe('node 22\n')
  },
)

test("mirrors are taken from npm's and pip's settings, without their tokens", () => {
  const HOME = scratch({
    '.npmrc': `; registry=https://old.test\nregistry = "https://me:SECRET@npm.test/all/"\n@acme:registry=http://acme.test:8080/\n//npm.test/:_authToken=SECRET\nhttps-proxy=http://proxy.test:3128`,
    '.config/pip/pip.conf':
      '[global]\nindex-url = https://unused.test\nextra-index-url =\n    https://one.test/simple?key=SECRET\n    https://two.test/simple\n',
  })
  const { hosts, env, proxy } = findRegistries({
    HOME,
    PIP_INDEX_URL: 'https://SECRET@pip.test/simple',
    GOPROXY: 'https://go.test,direct',
  })
  expect(hosts.filter((host) => host.includes('.test')).toSorted()).toEqual([
    'acme.test:8080',
    'go.test:443',
    'npm.test:443',
    'one.test:443',
    'pip.test:443',
    'two.test:443',
  ])
  expect(env).toMatchObject({
    npm_config_registry: 'https://npm.test/all/',
    'npm_config_@acme:registry': 'http://acme.test:8080/',
    PIP_EXTRA_INDEX_URL: 'https://one.test/simple https://two.test/simple',
  })
  expect(JSON.stringify(env)).not.toContain('SECRET')
  expect(proxy).toEqual({ ALL_PROXY: 'http://proxy.test:3128' })
})
