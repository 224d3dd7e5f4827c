// Which recording answers a request. One is played only for the job that it was made for, while that goes as it did.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Findings, writeSpec } from '../../desk/spec/write.ts'
import { INSTALL_DIR } from '../../system/settings.ts'
import type { Demo } from './demo.ts'
import { TASK } from './shop.ts'
import type { Block, Heard, ModelRequest } from './wire.ts'

export const GO_FURTHER =
  'For work of your own, end the demo, start VibeBox itself and connect a model in its Settings.'
const NOT_RECORDED = `This demo has no model, and no recording for this. ${GO_FURTHER}`
const BY_CODE = '_This reply was written by code, not by a model._'
/** The one recorded call that failed: Coder runs its new test before it writes the fix. */
const FAILS = 'npm test'
const FIX_IT = /^\W*((yes|ok|okay|please)\W+)*fix it(\W+please)?[\s.!"”]*$/i
const HOW_IS_IT =
  /^\W*(status|(what('|’| i)s the status)|how(('|’| i)s| are) (it|the shop|things|we)( doing| going)?)\W*$/i

function recording(name: string, values: Record<string, string | undefined> = {}): Block[][] {
  const text = readFileSync(join(INSTALL_DIR, 'demo/recordings', `${name}.json`), 'utf8')
  return JSON.parse(text.replace(/\{\{(\w+)\}\}/g, (whole, key) => values[key] ?? whole))
}

const inputOf = (block?: Block): Record<string, unknown> => (block?.type === 'tool_use' ? block.input : {})
const conclusionOf = (turns: Block[][]): Record<string, unknown> => inputOf(turns.at(-1)![0])
const textOf = (content: Heard['content'] = ''): string =>
  typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join('\n')
const byCode = (...parts: string[]): Block[] => [{ type: 'text', text: [...parts, BY_CODE].join('\n\n') }]

export const recordedSpec = (): string => writeSpec(Findings.parse(conclusionOf(recording('investigator')))).trim()

async function chat(prompt: string, [result]: Heard[], demo: Demo): Promise<Block[]> {
  const said = prompt.split(/^A new message from the user \(\w+\):\n/m).slice(1)
  if (said.every((text) => HOW_IS_IT.test(text)))
    return result
      ? byCode('These are the real figures of this demo:', textOf(result.content))
      : [{ type: 'tool_use', name: 'status', input: {} }]
  if (!said.some((text) => FIX_IT.test(text)))
    return byCode(NOT_RECORDED, 'Here you can ask "How is the shop doing?", or say "Fix it" once a fix is proposed.')
  const [accepting, accepted] = recording('orchestrator')
  if (!result) return accepting!
  if (result.is_error) return byCode('No fix waits for your word. The guide above has the next step.')
  // The recording says that production is down.
  return (await demo.isDown()) ? accepted! : byCode(textOf(result.content))
}

function recordingFor(tools: string[], opening: Heard[], { commits }: Demo): Block[][] | undefined {
  const prompt = textOf(opening)
  const values = { ...commits, failedAt: /^(\S+Z) GET \/health 500$/m.exec(prompt)?.[1] }
  const debugging = recording('debugger', values)
  if (tools.includes('name_cause')) {
    const latest = /<base_branch_commits>\n\S+ (\w+)/.exec(prompt)?.[1]
    return values.failedAt && commits && latest === commits.deployedCommit ? debugging : undefined
  }
  // Only the instructions follow the task. Anything more is the user's.
  const isTask = (title: string, text: string): boolean =>
    textOf(opening.slice(-2, -1)).includes(`<task>\n${title}\n\n${text}\n</task>`)
  const { title, fix } = conclusionOf(debugging)
  if (tools.includes('finish') && isTask(`Fix: ${title}`, `${fix}`)) return recording('coder', values)
  if (!isTask(TASK.title, TASK.description)) return undefined
  if (tools.includes('submit_spec')) return prompt.includes('<spec>') ? undefined : recording('investigator')
  return prompt.includes(`<spec>\n${recordedSpec()}\n</spec>`) ? recording('implementer') : undefined
}

export async function chooseReply({ tools = [], messages }: ModelRequest, demo: Demo): Promise<Block[] | string> {
  const names = tools.map(({ name }) => name)
  const [opening = [], ...later] = messages.filter(({ role }) => role === 'user').map(({ content }) => content)
  if (names.includes('accept_fix')) return chat(textOf(opening), later.flat(), demo)
  const turns = recordingFor(names, opening, demo) ?? []
  const calls = turns.flat()
  const isAsRecorded = ({ type, is_error = false }: Heard, index: number): boolean =>
    type === 'tool_result' && is_error === (inputOf(calls[index]).command === FAILS)
  return (later.flat().every(isAsRecorded) && turns[later.length]) || NOT_RECORDED
}
