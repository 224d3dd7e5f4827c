import { expect, test } from 'bun:test'
import { readFileSync } from 'node:fs'
import { BLUEPRINTS, findBlueprint } from '../../src/make/app/blueprints.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { withoutNamespaces } from '../support/confined.ts'
import { onBothShells } from '../support/shells.ts'

async function deliver(blueprint, shellEnv, options) {
  const allowed = blueprint.permissions(blueprint.params.parse({})).flatMap((permission) => ['--allow', permission])
  const { json } = await vibebox(['make', blueprint.example, ...allowed, '--json'], newUser(shellEnv), options)
  expect(json).toMatchObject({ status: 'delivered', message: expect.stringContaining('is ready') })
  expect(json.blueprint).toBe(blueprint.name)
  return json
}

/** The first two are built in delivery.test.ts, and the last below. */
const ELSEWHERE = ['records', 'todo', 'blank']

onBothShells((shellEnv) => {
  // The shells share the blueprints; the driver's tests hold them alike.
  const share = BLUEPRINTS.filter(({ name }) => !ELSEWHERE.includes(name)).filter(
    (_, index) => shellEnv.VIBEBOX_SHELL === ['electron', 'chromium'][index % 2],
  )
  test.each(share)('$name passes every gate', (blueprint) => deliver(blueprint, shellEnv))
})

test('without user namespaces a blueprint is built unasked, and the report says so', async () => {
  const { report } = await deliver(
    findBlueprint('blank'),
    { VIBEBOX_SHELL: 'chromium' },
    { prefix: withoutNamespaces() },
  )
  expect(readFileSync(report, 'utf8')).toContain('without a sandbox')
})
