import { basename, dirname } from 'node:path'
import { INSTALL_DIR, type Settings } from '../../system/settings.ts'

/** A user's folder of apps, below the home of any node. */
const USERS_APPS = '/[^\\s"]{1,200}?/apps/[0-9a-f-]{36}'

const patterns = new WeakMap<Settings, RegExp>()

function patternOf(settings: Settings, more: string[] = []): RegExp {
  const { home, cacheDir, userDataDir, workspace } = settings
  const roots = [home, cacheDir, userDataDir, workspace, dirname(workspace), INSTALL_DIR, ...more].filter(
    (root) => root !== '/',
  )
  const anyRoot = roots.toSorted((a, b) => b.length - a.length).map((root) => RegExp.escape(root))
  return new RegExp(
    `(?<![\\w.-])(?:file://)?(?:${[...anyRoot, USERS_APPS].join('|')})(?![\\w-])((?:/[^\\s"'\`/]*)*)`,
    'g',
  )
}

/** Of each path in VibeBox's own folders or in `more`, in any text of the value, only the last name is left. */
export function withoutHostPaths<Value>(settings: Settings, value: Value, more?: string[]): Value {
  if (!patterns.has(settings)) patterns.set(settings, patternOf(settings))
  const pattern = more?.length ? patternOf(settings, more) : patterns.get(settings)!
  const shorten = (text: string): string => text.replace(pattern, (_, below: string) => basename(below) || '…')
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? shorten(each) : each))
}
