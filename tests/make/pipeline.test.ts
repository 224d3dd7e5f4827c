import { Database } from 'bun:sqlite'
import { expect, test } from 'bun:test'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startVibebox, vibebox } from '../support/cli.ts'
import { call, hang, MADE_UP_KEY, resultsIn, scriptedModel } from '../support/scripted-model.ts'
import { withoutNamespaces } from '../support/confined.ts'
import {
  add,
  ALLOWED,
  appOf,
  resume,
  brief,
  COUNTS,
  failedGates,
  finish,
  handIn,
  implement,
  isUndelivered,
  KEEPS,
  make,
  plan,
  REQUEST,
  review,
  SOURCE,
  textOf,
  total,
  userOf,
  userWithPlan,
  write,
} from './tally.ts'

const refusedWith = (words, next) => (request) => {
  expect(resultsIn(request).at(-1)).toMatchObject({ is_error: true, content: expect.stringContaining(words) })
  return next
}
function rows(env, query) {
  using db = new Database(join(appOf(env), '.vibebox/session.db'), { readonly: true })
  return db
    .query(query)
    .values()
    .map((row) => row.join(' '))
}

test('killed twice, it goes on without repeating finished work', async () => {
  const env = userOf({})
  async function killWhenItHangs(args, turns) {
    using model = scriptedModel([...turns, hang])
    const { child, finished } = startVibebox(args, { ...env, ...model.env })
    await model.received(turns.length + 1)
    const second = await resume({ ...env, ...model.env })
    expect([second.code, second.json.message]).toEqual([2, expect.stringContaining('Another VibeBox')])
    child.kill('SIGKILL')
    await finished
  }
  await killWhenItHangs(['make', REQUEST, ...ALLOWED], [brief(), plan(), [write(SOURCE)]])
  await killWhenItHangs(['resume', appOf(env)], [[finish]])
  using model = scriptedModel([review()])
  const { code, json } = await resume({ ...env, ...model.env })
  expect([code, json.status, json.usage.requests]).toEqual([0, 'delivered', 5])
  expect(rows(env, 'select name, status from steps order by id')).toEqual([
    'clarify done',
    'plan done',
    'scaffold done',
    'implement interrupted',
    'implement done',
    'test done',
    'review interrupted',
    'review done',
    'package done',
    'deliver done',
  ])
  expect(rows(env, 'select distinct conversation from messages order by id')).toEqual([
    'clarify',
    'plan',
    'implement',
    'review-1',
  ])
  expect(readFileSync(join(appOf(env), '.vibebox/session.db'), 'latin1')).not.toContain(MADE_UP_KEY)
  expect((await resume(env)).json).toEqual(json)
})

test('questions are few and plain, wait for an answer, and --yes grants no permission', async () => {
  const plain = { question: 'Should it start again each day?', choices: ['No', 'Yes'] }
  using model = scriptedModel([
    brief({ questions: [plain, plain, plain, plain] }),
    refusedWith('questions', brief({ questions: [{ question: 'Which database?', choices: ['A', 'B'] }] })),
    refusedWith('technical', brief({ questions: [plain] })),
    (request) => {
      expect(textOf(request)).toContain('each day? Only on Mondays')
      return plan({ permissions: ['host:api.example.test'] })
    },
    handIn(),
    review(),
  ])
  const env = userOf(model)
  const asked = await make(env)
  expect([asked.code, asked.json.status, asked.json.questions]).toEqual([2, 'needs-input', [plain]])
  const waiting = await resume(env, '--answer', 'Only on Mondays', '--yes')
  expect([waiting.code, waiting.json.permissions, isUndelivered(env)]).toEqual([2, ['host:api.example.test'], true])
  expect(waiting.json.message).toContain('--allow host:api.example.test')
  const { json } = await resume(env, '--allow', 'host:api.example.test')
  expect(readFileSync(json.report, 'utf8')).toMatch(/It may connect to api\.example\.test.*Only on Mondays/s)
  using db = new Database(join(env.HOME, '.vibebox/vibebox.db'), { readonly: true })
  expect(db.query('select via, subject from audit').values()).toEqual([['machine', 'host:api.example.test']])
})

test('a plan is refused until it has a restart, its edges, and workflows that fail before the work', async () => {
  const idle = { id: 'idle', text: 'It has a name.', steps: [{ do: 'expectText', text: 'Tally' }] }
  using model = scriptedModel([
    brief(),
    plan({ requirements: [COUNTS] }),
    refusedWith('must restart', plan({ edgesThatCannotOccur: ['invalid'] })),
    refusedWith('edge large', plan({ requirements: [{ ...COUNTS, steps: [add] }, KEEPS] })),
    refusedWith('at least one expect', plan({ requirements: [COUNTS, KEEPS, idle] })),
    refusedWith('prove nothing: idle.', plan()),
  ])
  const env = userOf(model)
  await make(env, '--max-steps', '6')
  expect(rows(env, "select name from steps where status = 'done' order by id")).toEqual(['clarify', 'plan', 'scaffold'])
})

test('the reviewer may correct a target, but only a planner who has not seen the code changes an expectation', async () => {
  const misnamed = { ...KEEPS, steps: KEEPS.steps.with(0, { do: 'click', on: { role: 'link', name: 'Add one' } }) }
  const miscounted = { ...COUNTS, steps: [add, add, total('3')] }
  using model = scriptedModel([
    brief(),
    plan({ requirements: [miscounted, misnamed] }),
    handIn(),
    [call('submit_diagnosis', { retarget: [{ requirement: 'counts', step: 2, on: { has: '3' } }] })],
    refusedWith('Raise it in doubts', [
      call('submit_diagnosis', {
        retarget: [{ requirement: 'keeps', step: 0, on: add.on }],
        doubts: [{ requirement: 'counts', why: 'Two presses are two visitors.' }],
      }),
    ]),
    (request) => {
      expect(textOf(request)).not.toContain('setCount')
      expect(request.tools.map(({ name }) => name)).toEqual(['submit_workflow'])
      return [call('submit_workflow', { steps: COUNTS.steps })]
    },
    review({ severity: 'low', problem: 'It cannot count <b>down</b>.', fix: '' }),
  ])
  const { json } = await make(userOf(model))
  expect(JSON.parse(readFileSync(join(json.app, 'tests/workflows.json'), 'utf8'))).toEqual([COUNTS, KEEPS])
  expect(readFileSync(json.report, 'utf8')).toContain('- It cannot count \\<b\\>down\\</b\\>.')
})

test('a file that the user changed while the model worked is not written over', async () => {
  const file = () => join(appOf(env), '.vibebox/staging/src/renderer/main.tsx')
  using model = scriptedModel([() => (writeFileSync(file(), '// mine'), handIn())])
  const env = await userWithPlan(model)
  await implement(env, 1)
  expect(readFileSync(file(), 'utf8')).toBe('// mine')
})

test('a model that only prints code is corrected a few times, and then the failure is honest', async () => {
  using model = scriptedModel(Array.from({ length: 5 }, () => `Here you are:\n${SOURCE}`))
  const env = await userWithPlan(model)
  const { code, json } = await implement(env)
  expect([code, json.message, isUndelivered(env)]).toEqual([1, expect.stringContaining('did not call the tools'), true])
})

test('it stops at the money cap, and shows the spend', async () => {
  using model = scriptedModel([{ content: brief(), usage: { output_tokens: 200_000 } }])
  const { code, json } = await make(userOf(model), '--max-cost', '1')
  expect([code, json.usage.costUsd > 1]).toEqual([1, true])
  expect(json.message).toContain(
    `spending limit of $1.00, with the work unfinished. Spent: $${json.usage.costUsd.toFixed(2)}`,
  )
})

test("with no sandbox, a model's code is not run until the user agrees", async () => {
  using model = scriptedModel([brief(), plan(), handIn(), review()])
  const env = userOf(model)
  const options = { prefix: withoutNamespaces() }
  const asked = await vibebox(['make', REQUEST, '--yes', '--json'], env, options)
  expect([asked.code, asked.json.permissions, model.requests.length]).toEqual([2, ['unsandboxed'], 2])
  const { json } = await vibebox(['resume', appOf(env), '--allow', 'unsandboxed', '--json'], env, options)
  expect(json.status).toBe('delivered')
  expect(model.requests[2].tools.map(({ name }) => name)).not.toContain('shell')
})

test.each([
  ['a refusal', brief({ refusal: 'VibeBox does not build that.' }), 2, 'does not build that'],
  ['a bad key', { status: 401, type: 'authentication_error' }, 1, 'key'],
])('%s gets a clear message and leaves no folder', async (_, turn, exitCode, words) => {
  using model = scriptedModel([turn])
  const env = userOf(model)
  const { code, json } = await make(env)
  expect([code, json.message, existsSync(join(env.HOME, 'VibeBox'))]).toEqual([
    exitCode,
    expect.stringContaining(words),
    false,
  ])
})

test('a type error blocks delivery, even when it was made after a try that passed', async () => {
  const mistyped = `${SOURCE}export const visitors: number = 'many'\n`
  const passed = (request) => {
    expect(resultsIn(request).at(-1).is_error).toBeFalsy()
    return handIn(mistyped)
  }
  using model = scriptedModel([[write(SOURCE), call('check')], passed])
  const env = await userWithPlan(model)
  const { json } = await implement(env, 2)
  expect([failedGates(json), isUndelivered(env)]).toEqual([['typecheck'], true])
})
