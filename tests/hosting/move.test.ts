import { Database } from 'bun:sqlite'
import { expect, test } from 'bun:test'
import { join } from 'node:path'
import { openStore } from '../../src/store/store.ts'
import { vibebox } from '../support/cli.ts'
import { startDaemon, until } from '../support/daemon.ts'
import { openHosted, userAt } from '../support/hosted.ts'
import { startPostgres } from '../support/postgres.ts'
import { repository, SUMS } from '../support/repository.ts'
import { call, say, scriptedModel } from '../support/scripted-model.ts'

test('one command moves a box to PostgreSQL, with its accounts, secrets and waiting work', async () => {
  using model = scriptedModel([
    [call('confirm', { word: 'ready' })],
    [say('The first answer.')],
    [say('The second answer.')],
  ])
  await using postgres = await startPostgres()
  await using box = await openHosted()
  const { operator } = box
  const [baseUrl, key] = [model.env.ANTHROPIC_BASE_URL, model.env.ANTHROPIC_API_KEY]
  await operator.must('PUT /api/connection', { provider: 'anthropic', model: 'claude-sonnet-5-6', key, baseUrl })
  const { id } = await operator.must('POST /api/projects', { folder: repository(SUMS) })
  const [at, member] = [`/api/projects/${id}`, await box.invite('Member', id)]
  await member.must(`POST ${at}/tasks`, { title: "Größe: 'quoted' \\ 😀" })
  const first = await member.must(`POST ${at}/chat`, { text: 'One', key: 'one' })
  await until(async () => (await member.must(`GET /api/chat/${first.id}`)).status === 'answered')
  await operator.must('PATCH /api/desk', { isPaused: true })
  const second = await member.must(`POST ${at}/chat`, { text: 'Two' })
  const board = await member.must(`GET ${at}/board`)

  const node = { ...box.user, VIBEBOX_DATABASE_URL: await postgres.newDatabase(), VIBEBOX_SECRET: crypto.randomUUID() }
  const move = async (env = node) => (await vibebox(['move-to-postgres', '--json'], env)).json
  expect((await move()).message).toContain('Stop it first')
  await box.end()
  expect(await move()).toMatchObject({ status: 'moved', projects: 1, waitingJobs: 1 })

  using sqlite = new Database(join(box.user.HOME, '.vibebox/vibebox.db'), { readonly: true })
  await using target = await openStore({ databaseUrl: node.VIBEBOX_DATABASE_URL })
  const tables = sqlite.query("select name from sqlite_master where type = 'table'").values().flat()
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).toSorted()
  for (const name of tables.filter((table) => !['secrets', 'queue'].includes(table)))
    expect([name, sorted(await target.db.selectFrom(name).selectAll().execute())]).toEqual([
      name,
      sorted(sqlite.query(`select * from "${name}"`).all()),
    ])
  const [again, without] = await Promise.all([move(), vibebox(['serve', '--json'], box.user)])
  expect(again.message).toContain('holds work already')
  expect(without.json.message).toContain('was moved to PostgreSQL')

  await using daemon = await startDaemon(node, [])
  const moved = userAt(daemon.url, member.token)
  expect(await moved.must(`GET ${at}/board`)).toEqual(board)
  expect(await moved.must(`POST ${at}/chat`, { text: 'One', key: 'one' })).toEqual(first)
  await operator.must('PATCH /api/desk', { isPaused: false })
  await until(async () => (await moved.must(`GET /api/chat/${second.id}`)).reply === 'The second answer.')
})
