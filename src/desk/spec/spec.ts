import { existsSync } from 'node:fs'
import { VibeError } from '../../contracts/errors.ts'
import { oneLine } from '../../contracts/text.ts'
import type { Site } from '../assignment.ts'
import { MAX_TEXT_BYTES, placeIn, protectedIn, textIn } from './files.ts'
import { type Citation, criteriaOfDescription, type ListedFile, readSpec, type SpecParts } from './read.ts'

const MAX_CRITERIA = 100
const MAX_CITATIONS = 200

const isGlob = (path: string): boolean => /[*{]/.test(path)

/** Refuses a text that names no acceptance criterion, or too many. */
export function requireSpec(text: string): SpecParts {
  const parts = readSpec(text)
  const { criteria, citations } = parts
  if (criteria.length === 0)
    throw new VibeError('usage', 'A spec needs a heading "Acceptance criteria" with a list of at least one below it.')
  if (criteria.length > MAX_CRITERIA || citations.length > MAX_CITATIONS)
    throw new VibeError('usage', `A spec can have ${MAX_CRITERIA} acceptance criteria and ${MAX_CITATIONS} citations.`)
  return parts
}

/** Refuses as `requireSpec` does. Otherwise gives the lesser faults, such as a cited line that does not exist. */
export async function checkSpec(site: Site, text: string): Promise<string[]> {
  const { files, citations } = requireSpec(text)
  const faults: (string | undefined)[] = []
  for (const citation of citations) faults.push(await faultOfCitation(site.worktree.path, citation))
  const isProtected = protectedIn(site)
  for (const file of files) faults.push(faultOfFile(site.worktree.path, file, isProtected))
  return [...new Set(faults.filter((fault) => fault !== undefined))]
}

async function faultOfCitation(root: string, { path, from, to, quote }: Citation): Promise<string | undefined> {
  if (!placeIn(root, path)) return `${path} is cited, but is outside the repository.`
  const text = await textIn(root, path)
  if (text === undefined)
    return `${path} is cited, but there is no such file${existsSync(placeIn(root, path)!) ? ` of up to ${MAX_TEXT_BYTES / 2 ** 20} MB` : ''}.`
  const lines = text.replace(/\n$/, '').split('\n')
  const cited = `${path}:${from}${to === from ? '' : `-${to}`}`
  if (from < 1 || to < from) return `${cited} is not a range of lines.`
  if (to > lines.length) return `${cited} is cited, but the file ends at line ${lines.length}.`
  if (!quote || oneLine(lines.slice(from - 1, to).join('\n')).includes(oneLine(quote))) return undefined
  const start = quote.split('\n')[0]!.trim()
  const elsewhere = oneLine(text).includes(oneLine(quote)) ? lines.findIndex((line) => line.includes(start)) + 1 : 0
  return `The quote is not at ${cited}${elsewhere ? `: it starts at line ${elsewhere}` : ', nor anywhere in that file'}.`
}

function faultOfFile(root: string, file: ListedFile, isProtected: (path: string) => boolean): string | undefined {
  const { path, isNew } = file
  const place = placeIn(root, path)
  if (!place) return `${path} is listed, but is outside the repository.`
  if (isProtected(path)) return `${path} is listed, but the project protects it.`
  if (isGlob(path) || existsSync(place) !== isNew) return undefined
  return isNew ? `${path} is marked as new, but exists.` : `${path} does not exist, and is not marked as new.`
}

/** Tells whether a spec expects a change to a path. */
export function scopeOf(text: string): (path: string) => boolean {
  const listed = readSpec(text).files.map(({ path }) => path.replace(/\/$/, ''))
  const globs = listed.filter(isGlob).map((glob) => new Bun.Glob(glob))
  return (path) =>
    listed.some((name) => path === name || path.startsWith(`${name}/`)) || globs.some((glob) => glob.match(path))
}

/** What an implementation must give evidence for, in the order in which it is numbered. */
export const criteriaOf = (task: Site['task'], spec: { text: string } | undefined): string[] =>
  spec ? readSpec(spec.text).criteria : criteriaOfDescription(task.description)
