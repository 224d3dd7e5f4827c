// Markdown as a plain tree, and text made safe to put into it.
import { oneLine } from '../../contracts/text.ts'

export type Node = string | { type: string; props: { children?: Node[]; checked?: boolean } }
export type Element = Exclude<Node, string>

const MAX_DEPTH = 50
const CODE_SPAN = /((?<!`)`[^`]+`(?!`))/
/** An underscore inside a word means nothing, and is common enough in names to be left readable. */
const INLINE_MARK = /[\\`*[<~]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi

export const isElement = (node: Node): node is Element => typeof node !== 'string'
export const childrenOf = (node: Node): Node[] => (isElement(node) ? (node.props.children ?? []) : [])
export const isList = (node: Node): boolean => isElement(node) && (node.type === 'ul' || node.type === 'ol')

/** Whatever is nested deeper than anyone writes is left out, so that walking the tree cannot overflow the stack. */
function pruned(node: Node, depth: number): Node {
  if (!isElement(node)) return node
  const children = depth < MAX_DEPTH ? childrenOf(node).map((child) => pruned(child, depth + 1)) : []
  return { type: node.type, props: { ...node.props, children } }
}

/** The top-level blocks. HTML stays text, as it does in the page, and a comment is left out. */
export function blocksOf(markdown: string): Element[] {
  const root = Bun.markdown.react(markdown, undefined, { noHtmlSpans: true }) as Element
  return childrenOf(pruned(root, 0))
    .filter(isElement)
    .filter(({ type }) => type !== 'html')
}

/** Without its marks, but for the backticks around code. */
export function wordsOf(nodes: Node[]): string {
  const words = (node: Node): string => {
    if (!isElement(node)) return node
    const inner = childrenOf(node).map(words).join('')
    if (node.type === 'code') return `\`${inner}\``
    if (node.type === 'del') return ''
    return ['em', 'strong', 'a'].includes(node.type) ? inner : ` ${inner} `
  }
  return oneLine(nodes.map(words).join(''))
}

/** One line that reads back as itself, wherever it is put: it can open no heading, list, link or fence. */
export function escaped(text: string): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 ? part : part.replaceAll(INLINE_MARK, '\\$&')))
    .join('')
    .replace(/^[#>+=|:-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
}
