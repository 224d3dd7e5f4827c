import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tryAgainAt } from '../../agent/engines/engine.ts'
import { ALLOW_ALL } from '../../agent/permissions.ts'
import type { Tool } from '../../agent/tool.ts'
import { workspaceTools } from '../../agent/tools/index.ts'
import { VibeError } from '../../contracts/errors.ts'
import { type Content, type ImageBlock, textBlock, type TextBlock } from '../../contracts/messages.ts'
import { HOW_TO_CONNECT } from '../../models/connect.ts'
import { blueprintDir, KIT_DIR } from '../app/blueprints.ts'
import { WRITABLE } from '../app/scaffold.ts'
import { sampleBlocks } from '../attachments.ts'
import { type Build, GaveUp, NeedsUser } from '../build.ts'

export const instructions = (name: string): string => readFileSync(join(import.meta.dir, `${name}.md`), 'utf8')
export const kitGuide = (): string => readFileSync(join(KIT_DIR, 'guide.md'), 'utf8')
export const blueprintGuide = (name: string): string => readFileSync(join(blueprintDir(name), 'guide.md'), 'utf8')

export const picture = (path: string): ImageBlock => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data: readFileSync(path, 'base64') },
})

/** The user's own words, which every role starts from. */
export function wishOf({ state: { request, base, brief, answers } }: Build): string {
  const answered = (brief?.questions ?? []).map(({ question }, index) => `${question} ${answers[index]}`)
  const earlier = base
    ? [
        `The app "${base.plan.name}" was built to these requests:`,
        '<earlier>',
        ...base.requests,
        '</earlier>',
        'Its user now asks for a change:',
      ]
    : []
  return [...earlier, '<request>', request, ...answered, '</request>'].join('\n')
}

/** The wish with its sketches and sample files, and then whatever else a role needs to know. */
export async function briefing(build: Build, ...more: (string | false)[]): Promise<(TextBlock | ImageBlock)[]> {
  const rest = more.filter(Boolean).join('\n\n')
  return [textBlock(wishOf(build)), ...(await sampleBlocks(build.parts.run)), ...(rest ? [textBlock(rest)] : [])]
}

export function stagingTools(build: Build, alreadyRead: string[] = []): Tool[] {
  const { machine, settings } = build.parts
  const tools = workspaceTools({
    root: build.app.staging,
    writable: WRITABLE,
    readable: [machine.toolchain],
    sandbox: machine.sandbox,
    artifacts: build.around.artifacts,
    policy: ALLOW_ALL,
    alreadyRead,
    settings,
  })
  // Without a sandbox nothing would hold a command to the writable folders.
  return tools.filter(({ name }) => name !== 'shell' || machine.sandbox.kind !== 'none')
}

interface Conversation {
  name: string
  system: string[]
  prompt: Content
  /** The last one ends the conversation, and what it accepted is the result. */
  tools: Tool[]
}

/** A conversation that has already ended gives its result again without a request, so a step can safely run twice. */
export async function converse<Result>(build: Build, { name, system, prompt, tools }: Conversation): Promise<Result> {
  const { run, engine, signal } = build.parts
  if (!engine)
    throw new NeedsUser('The next step needs an AI model, and none is connected.', { advice: HOW_TO_CONNECT })
  const outcome = await engine.work({
    run,
    signal,
    prompt,
    tools,
    conversation: name,
    system: system.join('\n'),
    caps: build.state.caps,
    finishWith: tools.at(-1)!.name,
    unattended: true,
  })
  if (outcome.status === 'done') return outcome.result as Result
  if (outcome.status === 'paused') throw new VibeError('failed', tryAgainAt(outcome))
  throw new GaveUp(outcome.status === 'stopped' ? outcome.message : outcome.approval.reason)
}
