import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from '../contracts/api-make.ts'
import { VibeError } from '../contracts/errors.ts'
import { type ImageBlock, textBlock, type TextBlock } from '../contracts/messages.ts'
import type { Run } from '../store/run.ts'

const PICTURE_PIXELS = 1200
const SHOWN_CHARS = 3000

export interface Attachment {
  name: string
  bytes: Uint8Array
}

/** As much of a sketch or a sample file as a model is shown. */
export type Sample = { name: string; text: string } | { name: string; picture: ImageBlock }

/** JPEG or PNG, because local models' servers read nothing else. */
async function asPicture(bytes: Uint8Array): Promise<ImageBlock> {
  const isPhoto = (await new Bun.Image(bytes).metadata()).format === 'jpeg'
  const image = new Bun.Image(bytes).resize(PICTURE_PIXELS, PICTURE_PIXELS, { fit: 'inside', withoutEnlargement: true })
  const data = await (isPhoto ? image.jpeg() : image.png({ palette: true })).toBase64()
  return { type: 'image', source: { type: 'base64', media_type: isPhoto ? 'image/jpeg' : 'image/png', data } }
}

async function sampleOf({ name, bytes }: Attachment): Promise<Sample> {
  if (bytes.length > MAX_ATTACHMENT_BYTES)
    throw new VibeError('usage', `"${name}" is larger than ${MAX_ATTACHMENT_BYTES / 1e6} MB. Add a smaller file.`)
  const picture = await asPicture(bytes).catch(() => undefined)
  if (picture) return { name, picture }
  const text = new TextDecoder().decode(bytes.subarray(0, SHOWN_CHARS * 4)).slice(0, SHOWN_CHARS)
  if (!text.trim()) throw new VibeError('usage', `"${name}" is empty.`)
  if (text.includes('\0') || text.startsWith('%PDF'))
    throw new VibeError(
      'usage',
      `VibeBox cannot read "${name}". It reads pictures (PNG, JPEG, WebP) and plain text; save a spreadsheet as "CSV UTF-8".`,
    )
  return { name, text: text.toWellFormed() }
}

export function readSamples(attachments: Attachment[] = []): Promise<Sample[]> {
  if (attachments.length > MAX_ATTACHMENTS) throw new VibeError('usage', `Add at most ${MAX_ATTACHMENTS} files.`)
  return Promise.all(attachments.map(sampleOf))
}

export async function keepSamples(run: Run, samples: Sample[]): Promise<void> {
  const rows = samples.map((sample) => ({ ...run.newRow(), kind: 'sample', content: JSON.stringify(sample) }))
  if (rows.length > 0) await run.write([], (tx) => tx.insertInto('reports').values(rows).execute())
}

/** The run's samples, as part of a prompt. */
export async function sampleBlocks({ id, store: { db } }: Run): Promise<(TextBlock | ImageBlock)[]> {
  const query = db.selectFrom('reports').select('content').where('run_id', '=', id).where('kind', '=', 'sample')
  return (await query.orderBy('id').execute()).flatMap(({ content }) => {
    const sample: Sample = JSON.parse(content)
    const name = JSON.stringify(sample.name)
    return 'picture' in sample
      ? [textBlock(`The user added this picture, ${name}, to the request:`), sample.picture]
      : [textBlock(`The user added the file ${name} as a sample. It starts:\n<sample>\n${sample.text}\n</sample>`)]
  })
}
