// This file also runs on arm64, under QEMU, so it needs no toolchain.
import { expect, test } from 'bun:test'
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { examineMachine } from '../../src/make/doctor/examine.ts'
import { archOf } from '../../src/make/doctor/processor.ts'
import { saveConnection } from '../../src/models/connect.ts'
import { readSettings } from '../../src/system/settings.ts'
import { newUser, vibebox } from '../support/cli.ts'
import { noNamespaces } from '../support/confined.ts'
import { scratch } from '../support/scratch.ts'

const arch = process.env.EMULATED_BUN ? 'arm64' : process.arch

test('on a new machine the doctor names the processor, finds what is there and plans the rest', async () => {
  const env = newUser({ XDG_CACHE_HOME: scratch(), VIBEBOX_SHELL: 'chromium' })
  const { code, json } = await vibebox(['doctor', '--json'], env)
  expect([code, json.plan]).toEqual([1, [expect.stringContaining('tools that build apps')]])
  expect(json.checks[0]).toEqual({ name: 'architecture', status: 'ok', detail: `This is Linux on ${arch}.` })
  const notOk = json.checks.filter(({ status }) => status !== 'ok').map(({ name }) => name)
  expect(notOk).toEqual(['toolchain', ...(noNamespaces ? ['sandbox'] : []), 'images'])
})

test("a program's processor is read from its header", async () => {
  const files = scratch({ empty: '', script: '#!/bin/sh\necho this is not a compiled program' })
  const programs = [realpathSync('/proc/self/exe'), join(files, 'empty'), join(files, 'script')]
  expect(await Promise.all(programs.map(archOf))).toEqual([arch, undefined, undefined])
})

test('the check of images follows the connection, and contacts nobody', async () => {
  let requests = 0
  using server = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response(String(++requests)) })
  const user = newUser({ PATH: '' })
  const images = async (extra = {}) =>
    (await examineMachine(readSettings({ ...user, ...extra }), user.HOME)).checks.find(({ name }) => name === 'images')
  const save = (provider) =>
    saveConnection(readSettings(user), { provider, model: 'some-model', key: 'made-up-key', baseUrl: server.url.href })

  expect(await images()).toMatchObject({ status: 'fallback', detail: expect.stringContaining('No model') })
  await save('gemini')
  expect(await images()).toMatchObject({ status: 'ok', detail: expect.stringContaining('gemini/some-model') })
  expect(await images({ VIBEBOX_MODEL: 'nobody/x' })).toMatchObject({
    status: 'fallback',
    detail: expect.stringContaining('unknown provider'),
  })
  await save('anthropic')
  expect(await images()).toMatchObject({ status: 'fallback', detail: expect.stringContaining('no image generator') })
  expect(requests).toBe(0)
})
