import { expect, test } from 'bun:test'
import { createHmac } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { checkOut, findCommit, recentCommits } from '../../src/crew/forge/code.ts'
import { forgeOf } from '../../src/crew/forge/forge.ts'
import { gitTools, MAX_SHOWN_BYTES } from '../../src/crew/forge/git-tools.ts'
import { fenced } from '../../src/crew/forge/quote.ts'
import { isSigned } from '../../src/crew/forge/webhook.ts'
import { listFiles } from '../../src/system/files.ts'
import { commit, read, refusalOf, write } from '../git/rig.ts'
import { openCrew } from '../support/crew.ts'
import { git, SUMS } from '../support/repository.ts'
import { forgetResults, looked, mergedCommits, passed } from './forge-rig.ts'

test.concurrent("a copy holds exactly a commit's files, whatever its last user did to it", async () => {
  await using rig = await openCrew()
  const { crew, project, folder } = rig
  const first = git(folder, 'rev-parse', 'HEAD')
  const second = commit(folder, { 'added.txt': 'new' }, 'Add a file')
  write(folder, { '.env': 'SECRET=1', 'src/sum.js': 'uncommitted' })
  git(folder, 'stash')

  const used = await checkOut(crew, project)
  expect([used.commit, listFiles(used.path)]).toEqual([second, [...Object.keys(SUMS), 'added.txt'].toSorted()])
  await using beside = await checkOut(crew, project)
  const untouched = statSync(join(used.path, 'package.json')).ctimeMs
  write(used.path, { 'src/sum.js': 'changed', 'node_modules/x': '', '.git/config': '', test: null })
  expect(read(beside.path, 'src/sum.js')).toBe(SUMS['src/sum.js'])
  await used[Symbol.asyncDispose]()

  await using again = await checkOut(crew, project, first.slice(0, 8))
  expect(Object.fromEntries(listFiles(again.path).map((path) => [path, read(again.path, path)]))).toEqual(SUMS)
  expect(statSync(join(again.path, 'package.json')).ctimeMs).toBe(untouched)
  expect(git(folder, 'status', '--porcelain', '--ignored')).toBe('!! .env')

  expect((await recentCommits(crew, project, 5)).map(({ subject }) => subject)).toEqual(['Add a file', 'Start'])
  expect(await findCommit(crew, project, second.slice(0, 7))).toMatchObject({ id: second, author: 'Test' })
  for (const id of ['stash', '--all', 'f'.repeat(40)]) {
    expect(await findCommit(crew, project, id)).toBeUndefined()
    expect(await refusalOf(checkOut(crew, project, id))).toContain('has no commit')
  }
  await beside[Symbol.asyncDispose]()
  await crew.desk.close()
  expect([existsSync(beside.path), existsSync(again.path)]).toEqual([false, true])
})

test.concurrent("the local forge merges only the approved commit, commits once, and spares the user's work", async () => {
  await using rig = await openCrew()
  const { crew, project, folder, context } = rig
  const forge = await forgeOf(crew, project)
  const [task, rival] = [await passed(rig, { 'a.txt': 'one' }), await passed(rig, { 'a.txt': 'rival' })]
  const later = await passed(rig, { 'a.txt': 'two' }, task.id)
  expect(await refusalOf(forge.merge(context, task.id, task.commit))).toContain('has changed since')
  write(folder, { 'src/sum.js': 'my own edit' })
  const merged = await forge.merge(context, task.id, later.commit)
  expect(merged).toEqual({ commit: git(folder, 'rev-parse', 'main') })
  expect(await forge.merge(context, rival.id, rival.commit)).toEqual({ conflicts: ['a.txt'] })

  const notes = () => forge.commitFiles(context, 'notes', { 'docs/é notes.md': 'Hello' }, 'Add notes')
  const written = await notes()
  await forgetResults(rig)
  expect([await notes(), await forge.merge(context, task.id, later.commit)]).toEqual([written, merged])
  for (const path of ['../out', '/etc/x', '.git/config', 'src', 'a.txt/below'])
    expect(await refusalOf(forge.commitFiles(context, path, { [path]: '' }, 'No'))).toContain('no place for a file')
  expect(await refusalOf(forge.commitFiles(context, 'sum', { 'src/sum.js': '' }, 'No'))).toContain('your own work')
  expect(['a.txt', 'docs/é notes.md', 'src/sum.js'].map((path) => read(folder, path))).toEqual([
    'two',
    'Hello',
    'my own edit',
  ])
  expect(git(folder, 'log', '--format=%s')).toBe('Add notes\nChange it\nStart')
  expect(await mergedCommits(rig)).toEqual([merged.commit, written.commit])
})

test.concurrent("the user's own commits are noticed once there is somewhere to deploy to", async () => {
  await using rig = await openCrew()
  const watches = () =>
    rig.crew.store.db.selectFrom('schedules').select('id').where('kind', '=', 'forge.watch').execute()
  expect(await watches()).toEqual([])
  const route = `/api/projects/${rig.project}/targets/production`
  await rig.must(`POST ${route}`, { target: { kind: 'commands', deployCommand: 'true' } })
  await rig.idle()
  git(rig.folder, 'pack-refs', '--all')
  const own = commit(rig.folder, { 'a.txt': 'mine' })
  await looked(rig)
  await looked(rig)
  const packed = commit(rig.folder, { 'a.txt': 'again' })
  git(rig.folder, 'pack-refs', '--all')
  await looked(rig)
  expect([await mergedCommits(rig), (await watches()).length]).toEqual([[own, packed], 1])
  await rig.must(`DELETE ${route}`)
  expect(await watches()).toEqual([])
})

test.concurrent("the git tools show history, within bounds, and run none of the repository's programs", async () => {
  await using rig = await openCrew()
  const { folder } = rig
  const start = git(folder, 'rev-parse', '--short', 'HEAD')
  git(folder, 'config', 'diff.own.textconv', `touch ${folder}/ran; cat`)
  const files = { '.gitattributes': '* diff=own', 'src/sum.js': 'broken\n', 'z.txt': 'line\n'.repeat(50_000) }
  const bad = commit(folder, files, 'Break it')
  const tools = gitTools(rig.context)
  const use = (name, input) => tools.find((tool) => tool.name === `git_${name}`).run(input, {})
  expect(await use('log', {})).toMatch(/^\w{7} \S+ Test: Break it\n.*Start$/)
  expect(await use('log', { path: 'package.json' })).not.toContain('Break it')
  expect(await use('show', { commit: start })).toContain('+export function sum')
  expect(await use('diff', { from: start, path: 'src' })).toMatch(/\+broken$/)
  expect(await use('blame', { path: 'src/sum.js' })).toMatch(new RegExp(`^${bad.slice(0, 7)}.* broken$`))
  const long = await use('show', { commit: bad })
  expect(long).toMatch(/Break it[^]*\[Cut at/)
  expect(long.length).toBeLessThan(MAX_SHOWN_BYTES + 100)
  expect(await refusalOf(use('show', { commit: '--output=x' }))).toContain("Give a commit's id")
  expect(await refusalOf(use('blame', { path: 'absent' }))).toContain('no such path')
  expect(existsSync(join(folder, 'ran'))).toBe(false)
})

test("a stranger's text cannot leave its block, and a signature holds for one body and one secret", () => {
  const texts = fc.array(fc.constantFrom('`', '```', '\n', 'a', '\0')).map((parts) => parts.join(''))
  fc.assert(
    fc.property(texts, (text) => fenced(text).match(/`{3,}/g).length === 2),
    { seed: 1 },
  )
  fc.assert(
    fc.property(fc.uint8Array(), fc.string(), (bytes, other) => {
      const body = Buffer.from(bytes)
      const signature = createHmac('sha256', 'secret').update(body).digest('hex')
      const wrong = [isSigned(body, other, 'secret'), isSigned(body, signature, 'another')]
      wrong.push(isSigned(Buffer.concat([body, Buffer.from(' ')]), signature, 'secret'))
      return isSigned(body, signature, 'secret') && !wrong.includes(true)
    }),
    { seed: 1 },
  )
})
