// Marketing's own tools. The model names a text, and code decides where it would go.
import { z } from 'zod'
import { clip } from '../../agent/clip.ts'
import { defineTool, type Tool, ToolError } from '../../agent/tool.ts'
import { DraftKind, type MarketingSettings } from '../../contracts/crew/writers.ts'
import { blobAt } from '../forge/files.ts'
import { knownBase, type Place } from '../forge/place.ts'

const MAX_CHARS = 50_000
const MAX_DRAFTS = 10
const VERSION_CHARS = 12

/** Where a draft goes, and what it was written against. */
export interface Destination {
  repositoryId: string
  path: string
  /** The blob that it replaces. Null for a new file. */
  blob: string | null
}

export interface HandedIn {
  drafts: (Destination & { kind: DraftKind; text: string })[]
  remark: string
}

const Draft = z.object({
  kind: DraftKind,
  name: z
    .string()
    .max(80)
    .regex(/^[a-z\d]+(-[a-z\d]+)*$/)
    .describe('Such as "pricing-page". The file is KIND/NAME.md. A new version of a draft keeps its name'),
  text: z.string().trim().min(1).max(MAX_CHARS).describe('The whole text, in Markdown'),
  replaces: z.string().optional().describe('If that file exists: its version, as read_copy gave it'),
})

export function copyTools(place: Place, { folder }: MarketingSettings): Tool[] {
  const { git } = place.repo
  const readCopy = defineTool({
    name: 'read_copy',
    description: 'Read a file of the existing copy. With no file, list them all.',
    input: z.object({ file: z.string().optional() }),
    async run({ file }) {
      const base = await knownBase(place)
      const paths = await git.fields(['ls-tree', '-r', '-z', '--name-only', base, '--', `${folder}/`])
      const files = paths.map((path) => path.slice(folder.length + 1))
      if (!file) return clip(files.join('\n'), MAX_CHARS) || 'There is no copy yet.'
      const blob = files.includes(file) && (await blobAt(git, base, `${folder}/${file}`))
      if (!blob) throw new ToolError('There is no such file. Call this with no file for the list.')
      const text = await git.text(['cat-file', 'blob', blob])
      if (text.includes('\0')) throw new ToolError('That file holds no text.')
      if (text.length > MAX_CHARS) return `Too long to show whole, or to replace.\n\n${clip(text, MAX_CHARS)}`
      return `Version ${blob.slice(0, VERSION_CHARS)}\n\n${text}`
    },
  })
  const handIn = defineTool({
    name: 'submit_drafts',
    description: "Hand in your drafts for the user's review, and end. Hand in none if customers need not hear of this.",
    input: z.object({
      drafts: z.array(Draft).max(MAX_DRAFTS),
      remark: z.string().trim().max(1000).default('').describe('What the user should check, or why there is no draft'),
    }),
    async run({ drafts: given, remark }) {
      const base = await knownBase(place)
      const drafts: HandedIn['drafts'] = []
      for (const { kind, name, text, replaces } of given) {
        const file = `${kind}/${name}.md`
        const path = `${folder}/${file}`
        if (drafts.some((other) => other.path === path)) throw new ToolError(`Two drafts are both ${file}.`)
        const blob = await blobAt(git, base, path)
        if (blob && replaces !== blob.slice(0, VERSION_CHARS))
          throw new ToolError(
            `${file} exists. Read it as it is now and give its version in "replaces", or choose another name.`,
          )
        drafts.push({ kind, text, repositoryId: place.repository.id, path, blob })
      }
      return { finish: { drafts, remark } satisfies HandedIn }
    },
  })
  return [readCopy, handIn]
}
