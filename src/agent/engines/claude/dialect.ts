// The model knows Claude Code's tools. It is offered VibeBox's under those names, and its calls are translated.
import type { Block } from '../../../contracts/messages.ts'
import type { ToolSpec } from '../../../models/model.ts'
import { MAX_TIMEOUT_S } from '../../tools/shell.ts'

/** Those that Claude Code carries out itself, once the user has agreed. */
export const OWN_TOOLS = ['WebFetch', 'WebSearch']

/** By VibeBox's name: Claude Code's name for the tool, and for those fields that differ. */
const TOOLS = new Map<string, { name: string; fields: Record<string, string> }>([
  ['read', { name: 'Read', fields: { path: 'file_path' } }],
  ['write', { name: 'Write', fields: { path: 'file_path' } }],
  ['edit', { name: 'Edit', fields: { path: 'file_path', old: 'old_string', new: 'new_string', all: 'replace_all' } }],
  ['list', { name: 'Glob', fields: { glob: 'pattern' } }],
  ['search', { name: 'Grep', fields: { ignoreCase: '-i' } }],
  ['shell', { name: 'Bash', fields: {} }],
  ['ask_user', { name: 'AskUserQuestion', fields: { choices: 'options', isMultiple: 'multiSelect' } }],
])
/** A prompt may speak of a tool by VibeBox's name. */
export const ALIASES = Object.fromEntries(TOOLS.entries().map(([ours, { name }]) => [ours, name]))
const TIMEOUT_MS = { type: 'number', description: 'Milliseconds' }

/** Renames keys at every depth. Of a schema it also renames the names that are required. */
function renamed(value: unknown, names: Map<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(item, names))
  if (typeof value !== 'object' || value === null) return value
  const nameOf = (key: string): string => names.get(key) ?? key
  const entries = Object.entries(value).map(([key, part]) => [
    nameOf(key),
    key === 'required' && Array.isArray(part) ? part.map(nameOf) : renamed(part, names),
  ])
  return Object.fromEntries(entries)
}

export function specForClaude(spec: ToolSpec): ToolSpec {
  const tool = TOOLS.get(spec.name)
  if (!tool) return spec
  const schema = renamed(spec.input_schema, new Map(Object.entries(tool.fields))) as { properties: object }
  const properties = { ...schema.properties, ...(spec.name === 'shell' && { timeout: TIMEOUT_MS }) }
  return { ...spec, name: tool.name, input_schema: { ...schema, properties } }
}

export function callForClaude(name: string, input: unknown): { name: string; input: unknown } {
  const tool = TOOLS.get(name)
  return tool ? { name: tool.name, input: renamed(input, new Map(Object.entries(tool.fields))) } : { name, input }
}

/** Fields that VibeBox's tool lacks, such as a command's description, are passed over by its own check. */
export function fromClaude(block: Block): Block {
  if (block.type !== 'tool_use') return block
  const [name, tool] = TOOLS.entries().find(([, each]) => each.name === block.name) ?? []
  if (!name || !tool) return block
  const input = Object(renamed(block.input, new Map(Object.entries(tool.fields).map(([ours, its]) => [its, ours]))))
  if (name === 'shell' && typeof input.timeout === 'number')
    input.timeout = Math.min(input.timeout / 1000, MAX_TIMEOUT_S)
  return { ...block, name, input }
}
