// A tiny app, and a scripted model's part in building it.
import { cpSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { JudgedPass } from '../../src/contracts/review.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { noNamespaces } from '../support/confined.ts'
import { call, scriptedModel } from '../support/scripted-model.ts'
import { anyShell } from '../support/shells.ts'

export const REQUEST = 'Count the visitors to my stall'

export const add = { do: 'click', on: { role: 'button', name: 'Add one' } }
export const total = (value) => ({ do: 'expectValue', on: { role: 'status', name: 'Visitors' }, value })
export const COUNTS = { id: 'counts', text: 'Each press counts one visitor.', steps: [add, add, total('2')] }
export const KEEPS = { id: 'keeps', text: 'The count is kept.', steps: [add, { do: 'restart' }, total('1')] }

export const SOURCE = `import { Button, mount, Page, Stat, useStored } from '#kit'

function App() {
  const [count, setCount] = useStored('count', 0)
  return (
    <Page>
      <Stat label="Visitors" value={count} />
      <Button onClick={() => setCount(count + 1)}>Add one</Button>
    </Page>
  )
}

mount(<App />)
`

export const brief = (extra = {}) => [call('submit_brief', { name: 'Tally', blueprint: 'blank', ...extra })]

export const plan = (extra = {}) => [
  call('submit_plan', {
    description: 'Counts visitors.',
    language: 'en',
    icon: 'users',
    accent: '#0f766e',
    keepsData: true,
    design: 'A figure "Visitors" and a button "Add one".',
    setup: [add],
    requirements: [COUNTS, { ...KEEPS, steps: KEEPS.steps.with(0, { do: 'setup' }) }],
    edgesThatCannotOccur: ['empty', 'invalid', 'large'],
    ...extra,
  }),
]

export const write = (content) => call('write', { path: 'src/renderer/main.tsx', content })
export const finish = call('finish', { note: '' })
export const handIn = (source = SOURCE) => [write(source), finish]
export const review = (...findings) => [
  call('submit_review', {
    findings: findings.map((finding) => ({ pass: 'functional', ...finding })),
    notes: Object.fromEntries(JudgedPass.options.map((pass) => [pass, `I looked at ${pass}.`])),
  }),
]

export const userOf = (model, extra = {}) => newUser({ ...anyShell, ...model.env, ...extra })
export const ALLOWED = noNamespaces ? ['--allow', 'unsandboxed'] : []
export const make = (env, ...flags) => vibebox(['make', REQUEST, '--json', ...ALLOWED, ...flags], env)
export const resume = (env, ...flags) => vibebox(['resume', appOf(env), '--json', ...ALLOWED, ...flags], env)

async function planOnce() {
  using model = scriptedModel([brief(), plan()])
  const env = userOf(model)
  const { json } = await make(env, '--max-steps', '2')
  if (!existsSync(join(appOf(env), '.vibebox/staging/src'))) throw new Error(json.message)
  return env.HOME
}
let planned

/** A user whose build has stopped just before the code is written. Planning opens windows, so it is done once and copied. */
export async function userWithPlan(model) {
  const env = userOf(model)
  const filter = (path) => !path.endsWith('/staging/release')
  cpSync(await (planned ??= planOnce()), env.HOME, { recursive: true, verbatimSymlinks: true, filter })
  return env
}

/** Goes on from the plan, for at most this many requests to the model. */
export const implement = (env, requests = 100) => resume(env, '--max-steps', String(requests))
export const appOf = (env) => join(env.HOME, 'VibeBox/tally')
export const gate = (result, name) => result.gates.find((candidate) => candidate.name === name)
export const failedGates = (result) =>
  result.gates.filter(({ status, evidence }) => status === 'failed' && evidence.length > 0).map(({ name }) => name)
export const isUndelivered = (env) => readdirSync(appOf(env)).join() === '.vibebox'
export const textOf = (request) => JSON.stringify([request.system, request.messages])
