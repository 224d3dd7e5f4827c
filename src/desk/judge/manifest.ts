// A package.json holds both what the code needs and how it is checked. Only the second is held fixed.
import { isDeepStrictEqual } from 'node:util'

export type Manifest = Record<string, unknown> & { scripts: Record<string, string> }

const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc', 'eslintConfig', 'eslintIgnore', 'xo']

export function parseManifest(json: Buffer | string | undefined): Manifest | undefined {
  try {
    const parsed = JSON.parse(String(json).trim())
    const scripts = Object.entries(parsed.scripts ?? {}).map(([name, line]) => [name, String(line)])
    return { ...parsed, scripts: Object.fromEntries(scripts) }
  } catch {
    return undefined
  }
}

/** The words of some commands, and of every script that they lead to. */
export function wordsReached(commands: Iterable<string>, manifest: Manifest | undefined): Set<string> {
  const split = (line: string): string[] => line.match(/[\w@./:*-]+/g) ?? []
  const words = new Set([...commands].flatMap(split))
  const scripts = Object.entries(manifest?.scripts ?? {})
  for (const word of words)
    for (const [name, line] of scripts) if (names(word, name)) for (const next of split(line)) words.add(next)
  return words
}

/** `test` also runs `pretest`, and runners of several scripts take `test:*`. */
const names = (word: string, script: string): boolean =>
  [word, `pre${word}`, `post${word}`].includes(script) || (word.endsWith(':*') && script.startsWith(word.slice(0, -1)))

export interface ManifestChange {
  /** Such as "`test` was `a` and is now `b`". */
  told: string[]
  /** A script that the checks run does not do all that it did. */
  isRewritten: boolean
  /** The present file, with its scripts and its runners' settings as they were. */
  restored: string
}

/** Undefined where the checks would run as they did. */
export function compareManifests(was: Manifest, is: Manifest, reached: Set<string>): ManifestChange | undefined {
  const words = [...wordsReached(reached, was)]
  const scripts = Object.keys({ ...was.scripts, ...is.scripts }).filter(
    (name) => was.scripts[name] !== is.scripts[name] && words.some((word) => names(word, name)),
  )
  const keys = RUNNER_KEYS.filter((key) => !isDeepStrictEqual(was[key], is[key]))
  if (scripts.length + keys.length === 0) return undefined
  const quoted = (line?: string): string => (line ? `\`${line}\`` : 'absent')
  const held = Object.fromEntries(RUNNER_KEYS.map((key) => [key, was[key]]))
  return {
    told: [
      ...scripts.map((name) => `"${name}" was ${quoted(was.scripts[name])} and is now ${quoted(is.scripts[name])}`),
      ...keys.map((key) => `"${key}" has other settings`),
    ],
    isRewritten: scripts.some((name) => !onlyAdds(was.scripts[name], is.scripts[name] ?? '')),
    restored: `${JSON.stringify({ ...is, ...held, scripts: was.scripts }, null, 2)}\n`,
  }
}

/** More steps or more files are fine. A new option or operator could hide a failure. */
function onlyAdds(was: string | undefined, is: string): boolean {
  if (was === undefined) return true
  if (!` ${is} `.includes(` ${was} `)) return false
  const [before, after] = [is.slice(0, is.indexOf(was)), is.slice(is.indexOf(was) + was.length)]
  return /^(.*&& )?$/.test(before) && !/^[^&]* -/.test(after) && !/[|;#]|\bexit\b|&\s*$/.test(`${before}x${after}`)
}
