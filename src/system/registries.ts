import { readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { addressOf } from './network/hosts.ts'
import type { Env } from './settings.ts'

const USUAL_HOSTS = `registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com nodejs.org jsr.io npm.jsr.io
  pypi.org files.pythonhosted.org crates.io index.crates.io static.crates.io proxy.golang.org sum.golang.org
  repo.maven.apache.org repo1.maven.org plugins.gradle.org plugins-artifacts.gradle.org services.gradle.org
  rubygems.org index.rubygems.org repo.packagist.org api.nuget.org`.split(/\s+/)
const MIRROR_VARIABLES = ['UV_DEFAULT_INDEX', 'UV_INDEX_URL', 'GOPROXY', 'COREPACK_NPM_REGISTRY']
const CERTIFICATE_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE', 'CARGO_HTTP_CAINFO']

export interface Registries {
  hosts: string[]
  /** Sends package managers to the user's mirrors. It holds no password or token. */
  env: Env
  /** The certificates that `env` names. */
  files: string[]
  /** The proxy that npm's or pip's settings name, as the usual variables. It is not for the sandbox to see. */
  proxy: Env
}

const isFile = (path: string | undefined): path is string =>
  path !== undefined && isAbsolute(path) && statSync(path, { throwIfNoEntry: false })?.isFile() === true

/** The later file wins, and variables win over files. A value may go on in indented lines. */
function readOptions(files: (string | undefined)[], env: Env, prefix: RegExp): Map<string, string> {
  const text = files.filter(isFile).map((file) => readFileSync(file, 'utf8'))
  const written = text.join('\n').matchAll(/^[ \t]*([@\w][^=\s]*)[ \t]*=(.*(?:\r?\n[ \t]+https?:.*)*)/gm)
  const set = Object.entries(env).flatMap(([name, value]) =>
    prefix.test(name) && value ? [[name.replace(prefix, ''), value]] : [],
  )
  return new Map(
    [...Array.from(written, (match) => match.slice(1)), ...set].map(([name, value]) => [
      name!.startsWith('@') ? name! : name!.toLowerCase().replaceAll('_', '-'),
      value!.trim().replace(/^(["'])(.*)\1$/, '$2'),
    ]),
  )
}

/** The usual package registries, and the mirrors that the user's own settings name. */
export function findRegistries(userEnv: Env, isFenced = false): Registries {
  // The operator's files can name a private registry, with a token in its path.
  const files = <Path>(...paths: Path[]): Path[] => (isFenced ? [] : paths)
  const home = userEnv.HOME || homedir()
  const ownNpmrc = userEnv.NPM_CONFIG_USERCONFIG || userEnv.npm_config_userconfig || join(home, '.npmrc')
  const npm = readOptions(
    files('/etc/npmrc', '/usr/etc/npmrc', '/usr/local/etc/npmrc', ownNpmrc),
    userEnv,
    /^npm_config_/i,
  )
  const config = userEnv.XDG_CONFIG_HOME || join(home, '.config')
  const pipFolders = ['/etc', join(home, '.pip'), join(home, 'Library/Application Support/pip'), join(config, 'pip')]
  const pipFiles = [...pipFolders.map((folder) => join(folder, 'pip.conf')), userEnv.PIP_CONFIG_FILE]
  const pip = readOptions(files(...pipFiles), userEnv, /^PIP_/)
  const pick = (names: string[]): Env => Object.fromEntries(names.map((name) => [name, userEnv[name]]))

  const registries = [...npm].filter(([name]) => /^(@[^:]+:)?registry$/.test(name))
  const mirrors: Env = {
    ...Object.fromEntries(registries.map(([name, value]) => [`npm_config_${name}`, value])),
    YARN_NPM_REGISTRY_SERVER: npm.get('registry'),
    PIP_INDEX_URL: pip.get('index-url'),
    PIP_EXTRA_INDEX_URL: pip.get('extra-index-url'),
    ...pick(MIRROR_VARIABLES),
  }
  const hosts = new Set(USUAL_HOSTS)
  const env: Env = { PIP_TRUSTED_HOST: pip.get('trusted-host') }
  for (const [name, value = ''] of Object.entries(mirrors)) {
    const urls = (value.match(/https?:\/\/[^\s,|]+/g) ?? []).flatMap((text) => URL.parse(text) ?? [])
    for (const { host, port } of urls.map(addressOf)) hosts.add(`${host}:${port}`)
    if (urls.length > 0) env[name] = urls.map((url) => url.origin + url.pathname).join(name === 'GOPROXY' ? ',' : ' ')
  }
  const certificates = Object.entries({
    ...pick(CERTIFICATE_VARIABLES),
    npm_config_cafile: npm.get('cafile'),
    PIP_CERT: pip.get('cert'),
  }).filter(([, path]) => isFile(path))
  const proxy = [npm.get('https-proxy'), npm.get('proxy'), pip.get('proxy')].find((url) => url?.includes('://'))
  return {
    hosts: [...hosts],
    env: { ...env, ...Object.fromEntries(certificates) },
    files: certificates.map(([, path]) => path!),
    proxy: { ALL_PROXY: proxy },
  }
}
