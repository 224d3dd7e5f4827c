import { findTestClaude } from '../../scripts/test-claude.ts'
import { readSettings } from '../../src/system/settings.ts'
import { anthropicWire, say, scriptedModel, type ScriptedWire, type Turn } from './scripted-model.ts'

const folder = findTestClaude(readSettings(process.env))
export const noClaude = !folder
if (noClaude) {
  const why = 'There is no Claude Code for the tests here. "npm test" gets one from npm.'
  if (process.env.CI === 'true') throw new Error(why)
  console.warn(`${why} The tests that need it are skipped.`)
}

/** A proxy that lets nothing through, so that the real program reaches only the scripted model. */
const deadEnd = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { data: (socket) => void socket.end() } })
deadEnd.unref()

/** Claude Code puts system messages between the turns, and results in the order that they came. Both are evened out. */
function tidy(messages) {
  const tidied = []
  for (const { role, content } of messages) {
    const blocks = typeof content === 'string' ? [say(content)] : content
    const side = role === 'system' ? 'user' : role
    if (tidied.at(-1)?.role === side) tidied.at(-1).content.push(...blocks)
    else tidied.push({ role: side, content: [...blocks] })
  }
  for (const [index, { role, content }] of tidied.entries()) {
    const ids = tidied[index - 1]?.content.map(({ id }) => id) ?? []
    const place = ({ tool_use_id }) => (tool_use_id ? ids.indexOf(tool_use_id) : ids.length)
    if (role === 'user') content.sort((a, b) => place(a) - place(b))
  }
  return tidied
}

export const claudeWire: ScriptedWire = {
  ...anthropicWire,
  env: (origin) => ({
    ...anthropicWire.env(origin),
    VIBEBOX_MODEL: 'claude-code/claude-sonnet-5-6',
    PATH: `${folder}:${process.env.PATH}`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    HTTPS_PROXY: `http://127.0.0.1:${deadEnd.port}`,
    NO_PROXY: '127.0.0.1',
  }),
  decode: (path, body, headers) =>
    anthropicWire.decode(path.replace('?beta=true', ''), { ...body, messages: tidy(body.messages) }, headers),
}

/** The scripted model behind the real Claude Code. Add its `env` to a user who has a HOME of their own. */
export const scriptedClaude = (turns: Turn[]) => scriptedModel(turns, claudeWire)
