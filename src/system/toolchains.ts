import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { isInside } from './files.ts'
import { type Confinement, SYSTEM_FOLDERS, SYSTEM_PATH } from './sandbox.ts'
import type { Env } from './settings.ts'

const words = (text: string): string[] => text.trim().split(/\s+/)

const USUAL_PARTS = words('bin lib lib64 libexec include pyvenv.cfg')
const JAVA_PARTS = words('conf jmods release boot')
/** Each program, and what else it needs of the folder above its `bin`. */
const PROGRAMS: Record<string, string[]> = {
  ...Object.fromEntries(
    words('node npm pnpm yarn bun deno uv cargo ruby gradle git asdf mise').map((name) => [name, []]),
  ),
  python3: ['ssl'],
  go: words('src pkg api go.env VERSION'),
  java: JAVA_PARTS,
  mvn: words('boot conf/logging'),
}

interface Manager {
  /** Names its folder. The sandbox needs it, because `HOME` is another there. */
  variable?: string
  /** Below the user's home, unless it is absolute. */
  usual: string
  /** All that is shown of the folder. The rest can hold tokens. */
  parts: string[]
}

/** These pick a version for each folder, or keep a program apart from its libraries. */
const MANAGERS: Manager[] = [
  { variable: 'PYENV_ROOT', usual: '.pyenv', parts: ['.'] },
  { variable: 'RUSTUP_HOME', usual: '.rustup', parts: ['.'] },
  { variable: 'VOLTA_HOME', usual: '.volta', parts: words('bin tools layout.v3 layout.v4') },
  { variable: 'ASDF_DATA_DIR', usual: '.asdf', parts: words('bin lib shims installs plugins version.txt') },
  { variable: 'MISE_DATA_DIR', usual: '.local/share/mise', parts: words('shims installs plugins') },
  { variable: 'RBENV_ROOT', usual: '.rbenv', parts: ['.'] },
  { variable: 'UV_PYTHON_INSTALL_DIR', usual: '.local/share/uv/python', parts: ['.'] },
  ...['.local/share/pnpm', 'Library/pnpm'].map((usual) => ({ usual, parts: words('.tools global nodejs') })),
  ...['/opt/homebrew', '/home/linuxbrew/.linuxbrew'].map((usual) => ({
    usual,
    parts: words('bin lib include share opt Cellar etc/openssl@3 etc/ca-certificates'),
  })),
  { usual: '/nix', parts: ['store'] },
]

export interface Toolchains {
  folders: string[]
  links: NonNullable<Confinement['links']>
  /** `PATH`, and where the version managers are. */
  env: Env
}

/** What a program needs around it. */
function surroundings(program: string, extraParts: string[], home: string): string[] {
  const [npmPackage] = /^.*\/node_modules\/(@[^/]+\/)?[^/]+(?=\/)/.exec(program) ?? []
  if (npmPackage) return [npmPackage]
  const prefix = dirname(dirname(program))
  if (basename(dirname(program)) !== 'bin') return [program]
  // The user's own scripts lie there too, and may hold secrets.
  if (prefix === home || prefix === join(home, '.local')) return [program, join(prefix, 'lib/node_modules')]
  return [...USUAL_PARTS, ...extraParts].map((part) => join(prefix, part))
}

/** The toolchains on the user's PATH, wherever they are installed, and the Bun that VibeBox runs on. */
export function findToolchains(userEnv: Env): Toolchains {
  const given = userEnv.HOME || homedir()
  const home = existsSync(given) ? realpathSync(given) : given
  // `npm start` puts VibeBox's own packages first, and those are not the user's tools.
  const isUsers = (bin: string): boolean => isAbsolute(bin) && !bin.endsWith('/node_modules/.bin') && existsSync(bin)
  const searched = (userEnv.PATH ?? SYSTEM_PATH).split(':').filter(isUsers)
  // fnm and SDKMAN put a link on the PATH.
  const bins = [...new Set(searched.map((bin) => realpathSync(bin)))]
  const programs = Object.entries(PROGRAMS).flatMap(([name, parts]) => {
    const path = Bun.which(name, { PATH: bins.join(':') })
    return path ? [{ path, target: realpathSync(path), parts }] : []
  })
  const env: Env = { MISE_TRUSTED_CONFIG_PATHS: '/' }
  const wanted = [dirname(process.execPath)]
  const show = (variable: string | undefined, folder: string | undefined, parts: string[]): void => {
    if (!folder || !existsSync(folder)) return
    const root = realpathSync(folder)
    if (variable) env[variable] = root
    wanted.push(...parts.map((part) => join(root, part)))
  }
  for (const { variable, usual, parts } of MANAGERS) {
    // Under sudo, or as a service, the shims on the PATH can be those of another home.
    const shims = bins.find((bin) => bin.endsWith(`/${usual}/shims`))
    const found = shims ? dirname(shims) : isAbsolute(usual) ? usual : join(home, usual)
    show(variable, (variable && userEnv[variable]) || found, parts)
  }
  show('JAVA_HOME', userEnv.JAVA_HOME, [...USUAL_PARTS, ...JAVA_PARTS])
  for (const { path, target, parts } of programs)
    wanted.push(...surroundings(target, parts, home), ...(path === target ? [] : surroundings(path, [], home)))

  const links = programs.filter(({ path, target }) => path !== target)
  const present = [...new Set(wanted)].filter((path) => existsSync(path) && !links.some((link) => link.path === path))
  const isShown = (path: string): boolean =>
    [...SYSTEM_FOLDERS, ...present].some((folder) => folder !== path && isInside(path, folder))
  const used = bins.filter((bin) => programs.some(({ path }) => dirname(path) === bin))
  return {
    folders: present.filter((path) => !isShown(path) && !SYSTEM_FOLDERS.includes(path)),
    links: links.filter(({ path }) => !isShown(path)).map(({ path, target }) => ({ path, target })),
    env: { ...env, PATH: [...new Set([...used, ...SYSTEM_PATH.split(':'), dirname(process.execPath)])].join(':') },
  }
}
