import { existsSync, readFileSync } from 'node:fs'
import { z } from 'zod'
import { capReached } from '../../agent/caps.ts'
import { defineTool, ToolError } from '../../agent/tool.ts'
import type { RunEvent } from '../../contracts/events.ts'
import type { Picture } from '../../contracts/plan.ts'
import type { Usage } from '../../contracts/usage.ts'
import { ModelError } from '../../models/model.ts'
import { addSpend, usageOf } from '../../store/spend.ts'
import { writeAtomic } from '../../system/files.ts'
import type { Build } from '../build.ts'
import { converse, instructions } from '../roles/converse.ts'
import { type Pictures, plainEmpty, plainIcon } from './plain.ts'

const FRAMES: Record<Picture, { width: number; height: number; radius: number; purpose: string }> = {
  icon: {
    width: 256,
    height: 256,
    radius: 58,
    purpose: 'An app icon that fills its square and reads well at 32 pixels',
  },
  // Rounded, because some image models cannot leave the background out.
  empty: {
    width: 420,
    height: 280,
    radius: 24,
    purpose: 'A small illustration with no background, for light and dark pages',
  },
  background: {
    width: 1200,
    height: 800,
    radius: 0,
    purpose: 'A calm, even backdrop that will be shown faintly behind text',
  },
}

function framed(picture: Picture, content: string): string {
  const { width, height, radius } = FRAMES[picture]
  const corners = `<clipPath id="frame"><rect width="${width}" height="${height}" rx="${radius}"/></clipPath>`
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${corners}<g clip-path="url(#frame)">${content}</g></svg>\n`
}

async function asImage(picture: Picture, bytes: Uint8Array): Promise<string | undefined> {
  const { width, height } = FRAMES[picture]
  const image = new Bun.Image(bytes).resize(width, height, { fit: 'inside' })
  // Not every desktop can show WebP inside a menu's icon.
  const href = await (picture === 'icon' ? image.png() : image.webp()).dataurl().catch(() => undefined)
  return href && `<image width="${width}" height="${height}" preserveAspectRatio="xMidYMid slice" href="${href}"/>`
}

/** Undefined when there is no image model or it fails, for a picture is no reason to lose an app. */
async function painted(build: Build, picture: Picture, prompt: string): Promise<string | undefined> {
  const { engine, run, signal } = build.parts
  const model = engine?.model
  if (!model?.paint || capReached(await usageOf(run), build.state.caps)) return undefined
  if (await run.bill.limitReached(run.store.db)) return undefined
  const wanted = { prompt, shape: picture === 'icon' ? 'square' : 'wide', transparent: picture === 'empty' } as const
  const costs: Usage[] = []
  try {
    const { bytes, usage } = await model.paint(wanted, { signal, onLoss: (lost) => costs.push(lost) })
    costs.push(usage)
    return await asImage(picture, bytes)
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    await build.note(`A picture could not be painted, so it is drawn instead. ${error.message}`)
    return undefined
  } finally {
    for (const usage of costs) {
      const paid: RunEvent = {
        type: 'model.replied',
        conversation: `paint-${picture}`,
        text: '',
        costUsd: usage.costUsd,
      }
      await run.write([paid], (tx) => addSpend(tx, run, model.name, usage))
    }
  }
}

function drawn(build: Build, picture: Picture, prompt: string): Promise<string> {
  const { width, height } = FRAMES[picture]
  const submit = defineTool({
    name: 'submit_picture',
    description: 'Hand in the drawing.',
    input: z.object({ svg: z.string().max(30_000) }),
    async run({ svg }) {
      const shapes = (await import('./sanitise.ts')).shapesIn(svg)
      if (!shapes) throw new ToolError('That holds no shape of the allowed kinds.')
      return { finish: shapes }
    },
  })
  return converse(build, {
    name: `draw-${picture}`,
    system: [instructions('illustrator')],
    prompt: `${prompt}\nThe viewBox is 0 0 ${width} ${height}.`,
    tools: [submit],
  })
}

/** A picture, by way of an artifact. One that was made to the same description is used again. */
async function obtain(build: Build, picture: Picture, plain?: string): Promise<string | undefined> {
  const { plan, around } = build
  const description = plan.pictures[picture]
  const source = description ?? plain
  if (!source) return undefined
  const path = around.artifacts.pathFor('assets', `${picture}-${Bun.hash(source).toString(16)}.svg`)
  if (!existsSync(path)) {
    const prompt = `${FRAMES[picture].purpose}, with no text. The app's colour is ${plan.accent}. It shows: ${description}`
    const made = description && ((await painted(build, picture, prompt)) ?? (await drawn(build, picture, prompt)))
    writeAtomic(path, made ? framed(picture, made) : source)
    await around.artifacts.record(path)
  }
  return readFileSync(path, 'utf8')
}

export async function illustrate(build: Build): Promise<Pictures> {
  const icon = await obtain(build, 'icon', await plainIcon(build.parts.machine.toolchain, build.plan))
  const empty = await obtain(build, 'empty', plainEmpty(icon!, build.plan.accent))
  const background = await obtain(build, 'background')
  return { icon, empty, ...(background && { background }) }
}
