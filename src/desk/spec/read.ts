// The Markdown is a spec's one source, and people write it too, so this takes whatever plainly means a section.
import { blocksOf, childrenOf, type Element, isElement, isList, type Node, wordsOf } from './markdown.ts'

export interface Citation {
  path: string
  from: number
  to: number
  quote?: string
}

export interface ListedFile {
  /** A file, a folder or a glob. */
  path: string
  isNew: boolean
}

export interface SpecParts {
  criteria: string[]
  files: ListedFile[]
  citations: Citation[]
}

const TITLES = {
  criteria: /^((acceptance|success) (criteri(a|on)|tests)|acceptance|criteria|done when|definition of done)$/,
  files: /^((affected|changed) files|files( (to|that) [a-z ]+| changed| affected)?|scope|changes)$/,
  evidence: /^evidence$/,
  other: /^(refutations|hypothesis|tests|out of scope|non goals|notes)$/,
}
type Section = keyof typeof TITLES
/** Below every real heading. */
const LABEL_LEVEL = 7
const MAX_TITLE_CHARS = 60
const CITATION = /^(.+?)(?::|#L)(\d+)(?:[-–]L?(\d+))?$/

function sectionNamed(words: string): Section | undefined {
  if (words.length > MAX_TITLE_CHARS) return undefined
  const title = words
    .toLowerCase()
    .replace(/\(.*\)/, '')
    .replaceAll(/[^a-z]+/g, ' ')
    .trim()
  return (Object.keys(TITLES) as Section[]).find((section) => TITLES[section].test(title))
}

const levelOf = ({ type }: Element): number | undefined => (/^h\d$/.test(type) ? Number(type[1]) : undefined)

/** A paragraph as a block a line, with "Files: a.ts" as two. */
function linesOf(block: Element): Element[] {
  if (block.type !== 'p') return [block]
  const lines: Node[][] = [[]]
  for (const part of childrenOf(block))
    if (part === '\n' || (isElement(part) && part.type === 'br')) lines.push([])
    else lines.at(-1)!.push(part)
  return lines
    .flatMap((line) => {
      const [, label = '', rest] = /^([^:]+): (.+)/.exec(wordsOf(line)) ?? []
      return sectionNamed(label) ? [[label], [rest!]] : [line]
    })
    .map((children) => ({ type: 'p', props: { children } }))
}

/** A line such as "Acceptance criteria:" serves as a heading, unless there is a real one. */
function blocksIn(blocks: Element[], section: Section): Element[] {
  const hasHeading = blocks.some((block) => levelOf(block) && sectionNamed(wordsOf([block])) === section)
  const found: Element[] = []
  let open: number | undefined
  for (const block of hasHeading ? blocks : blocks.flatMap(linesOf)) {
    const level = levelOf(block)
    const named = level || (block.type === 'p' && !hasHeading) ? sectionNamed(wordsOf([block])) : undefined
    if (named) open = named === section ? (level ?? LABEL_LEVEL) : undefined
    else if (level) open = open && level > open ? open : undefined
    else if (open === LABEL_LEVEL && block.type === 'p' && isList(found.at(-1) ?? '')) open = undefined
    else if (open) found.push(block)
  }
  return found
}

const itemsOf = (blocks: Node[]): Element[] => blocks.filter(isList).flatMap(childrenOf).filter(isElement)
const allItemsOf = (blocks: Node[]): Element[] =>
  itemsOf(blocks).flatMap((item) => [item, ...allItemsOf(childrenOf(item))])
const ownWords = (item: Element): string =>
  wordsOf(childrenOf(item).filter((part) => !isList(part) && !(isElement(part) && part.type === 'pre')))

const rowsOf = (blocks: Element[]): Element[] =>
  blocks
    .filter(({ type }) => type === 'table')
    .flatMap((table) => childrenOf(table).slice(1).flatMap(childrenOf))
    .filter(isElement)

/** The items of its lists and the rows of its tables, or else its paragraphs. */
function entriesOf(blocks: Element[], items: Element[]): Element[] {
  const entries = [...items, ...rowsOf(blocks)]
  return entries.length > 0 ? entries : blocks.filter(({ type }) => type === 'p')
}

function criteriaIn(blocks: Element[]): string[] {
  const section = blocksIn(blocks, 'criteria')
  return entriesOf(section, itemsOf(section))
    .map((entry) => wordsOf([entry]))
    .filter(Boolean)
}

/** The paths that an entry starts with. Those in the explanation after them are only mentioned. */
function pathsIn(words: string): string[] {
  const rest = words.replace(/^(new( file)?|add|create|change|edit|modify|update|delete|remove):? (?=`|\S*[./]\w)/i, '')
  const [quoted] = /^(`[^`]+`(,? (and )?|,|$)?)+/.exec(rest) ?? []
  if (quoted) return quoted.split('`').filter((_, index) => index % 2)
  const names = /^(\S+, )*\S*/.exec(rest)![0].split(' ')
  return names.map((name) => name.replace(/[,:;.]$/, '')).filter((name) => /[./*]|^[A-Z]\w+file$/.test(name))
}

function filesIn(entry: Element): ListedFile[] {
  const words = ownWords(entry)
  const isNew = /^(new|add|create)\b|^(`[^`]+`|\S+) [([]new( file)?[)\]]/i.test(words)
  return pathsIn(words).map((path) => ({ path: (CITATION.exec(path)?.[1] ?? path).replace(/^\.\//, ''), isNew }))
}

function citationsIn(entry: Element): Citation[] {
  const block = childrenOf(entry).find((part) => isElement(part) && part.type === 'pre')
  const quote = block && childrenOf(block).join('').trim()
  return pathsIn(ownWords(entry)).flatMap((cited) => {
    const [, path, from, to = from] = CITATION.exec(cited) ?? []
    return path ? [{ path, from: Number(from), to: Number(to), ...(quote && { quote }) }] : []
  })
}

export function readSpec(text: string): SpecParts {
  const blocks = blocksOf(text)
  const entries = (section: Section): Element[] => {
    const inside = blocksIn(blocks, section)
    return entriesOf(inside, allItemsOf(inside))
  }
  return {
    criteria: criteriaIn(blocks),
    files: entries('files').flatMap(filesIn),
    citations: entries('evidence').flatMap(citationsIn),
  }
}

/** Of a task with no spec: its acceptance criteria, and every box that is yet to be ticked. */
export function criteriaOfDescription(description: string): string[] {
  const blocks = blocksOf(description)
  const section = new Set(blocksIn(blocks, 'criteria'))
  const boxes = allItemsOf(blocks.filter((block) => !section.has(block))).filter(({ props }) => props.checked === false)
  return [...new Set([...criteriaIn(blocks), ...boxes.map(ownWords).filter(Boolean)])]
}
