import { afterAll, expect, test } from 'bun:test'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { save } from '../../src/crew/forge/checkpoints/save.ts'
import { clientOf, openRemote } from '../../src/crew/forge/gitea/remote.ts'
import { fillFrom, newDraft } from '../../src/crew/forge/managed/draft.ts'
import { findLink } from '../../src/crew/forge/place.ts'
import { ensureWorktree } from '../../src/desk/git/create.ts'
import { findRepository, findTask } from '../../src/desk/records.ts'
import { now, openStore } from '../../src/store/store.ts'
import { vibebox } from '../support/cli.ts'
import { openCluster } from '../support/cluster.ts'
import { noNamespaces } from '../support/confined.ts'
import { openCrew } from '../support/crew.ts'
import { startDaemon } from '../support/daemon.ts'
import { finish, FIXED, fixing } from '../support/desk-turns.ts'
import { noGitea, startGitea } from '../support/gitea.ts'
import { openHosted, userAt } from '../support/hosted.ts'
import { git, repository, SUMS } from '../support/repository.ts'
import { scratch } from '../support/scratch.ts'
import { anthropicWire, call, hang, scriptedModel } from '../support/scripted-model.ts'
import { until } from './nodes-load.ts'
import { testArtifacts } from './storage-artifacts.ts'

const gitea = noGitea ? undefined : await startGitea()
afterAll(() => gitea?.[Symbol.asyncDispose]())
const withGitea = test.skipIf(noGitea)

async function hosted(name) {
  const folder = repository(SUMS)
  const api = await gitea.host(folder, name)
  const refs = () => gitea.git(folder, 'ls-remote', 'origin', 'refs/vibebox/*').split('\n').filter(Boolean)
  return { folder, api, refs, source: { url: gitea.url, token: gitea.tokens.founder, name: `founder/${name}` } }
}

const namesIn = ({ HOME }, folder) =>
  [join(HOME, '.vibebox', folder)].filter(existsSync).flatMap((path) => readdirSync(path))
const refusalOf = async (user, route, body?) => {
  const reply = await user.api(route, body)
  return `${reply.status} ${reply.body.message}`
}

// A hosted user's task runs only in the sandbox.
test
  .skipIf(noGitea || noNamespaces)
  .concurrent('a hosted user starts empty, clones, takes their code away and removes it', async () => {
    const { source } = await hosted('cloned')
    // It passes Gitea's API on, and never answers git.
    const asked = Promise.withResolvers()
    using stalling = Bun.serve({
      hostname: '127.0.0.1',
      port: 0,
      fetch(request) {
        const { pathname, search } = new URL(request.url)
        if (pathname.startsWith('/api/')) return fetch(gitea.url + pathname + search, request)
        return (asked.resolve(), new Promise(() => {}))
      },
    })
    using model = scriptedModel([[call('write', { path: 'shop.txt', content: 'Open' })], [finish({ evidence: [] })]])
    await using box = await openHosted({
      ...model.env,
      VIBEBOX_ALLOW_HOSTS: `${new URL(gitea.url).host},${stalling.url.host}`,
    })
    writeFileSync(join(box.user.HOME, '.gitconfig'), '[user]\nname = Machine\nemail = machine@example.com\n')
    const owner = await box.invite('Owner')
    const add = (body) => refusalOf(owner, 'POST /api/projects', body)
    expect(await add({ folder: repository(SUMS) })).toMatch(/^403 Only the operator/)
    expect(await add({})).toMatch(/^400 Give a folder/)
    expect(await add({ gitea: { ...source, token: gitea.tokens.reader } })).toMatch(/^409 The token lacks write:repo/)
    expect(await add({ gitea: { ...source, name: 'founder/none' } })).toMatch(/^409 .* has no repository founder\/none/)

    const at = `/api/projects/${(await owner.must('POST /api/projects', { name: 'My shop' })).id}`
    await owner.must(`POST ${at}/repositories`, { gitea: source })
    const [empty, cloned] = (await owner.must(`GET ${at}`)).repositories
    expect([empty.folder, cloned.folder, cloned.checks]).toEqual(['my-shop', 'cloned', ['npm test']])
    expect((await owner.must(`GET ${at}/forges`)).map((forge) => forge.gitea?.name)).toEqual([undefined, source.name])
    await owner.must(`PATCH /api/repositories/${cloned.id}`, { packageFolder: 'src' })
    expect(await refusalOf(owner, `PATCH /api/repositories/${cloned.id}`, { packageFolder: 'none' })).toMatch(/^400/)
    expect(owner.replies.join()).not.toContain(source.token)

    await owner.must(`PATCH /api/repositories/${empty.id}`, { checks: ['test -f shop.txt'] })
    const task = `/api/tasks/${(await owner.must(`POST ${at}/tasks`, { title: 'Open it', mode: 'vibe' })).id}`
    await owner.must(`POST ${task}/implement`)
    await until(async () => (await owner.must(`GET ${task}`)).status === 'review')
    await box.operator.must(`POST ${task}/merge`)

    const { url } = await owner.must(`POST /api/repositories/${empty.id}/downloads`)
    const taken = scratch()
    await Bun.write(join(taken, 'code.bundle'), await fetch(box.url + url))
    git(taken, 'clone', 'code.bundle', 'code')
    expect(git(join(taken, 'code'), 'log', '--format=%s %ae %ce').split('\n')).toEqual(
      ['Open it', 'Start'].map((subject) => `${subject} ${owner.email} ${owner.email}`),
    )
    expect(readFileSync(join(taken, 'code/README.md'), 'utf8')).toBe('# My shop\n')

    void add({ gitea: { ...source, url: stalling.url.origin } }).catch(() => {})
    await asked.promise
    await box.end('SIGKILL')
    expect(namesIn(box.user, 'repository-drafts')).toHaveLength(1)
    await using again = await startDaemon(box.user, [])
    await until(() => namesIn(box.user, 'repository-drafts').length === 0)
    const back = userAt(again.url, owner.token)
    expect(await back.must('GET /api/projects')).toHaveLength(1)

    expect(await refusalOf(back, `DELETE ${at}`)).toMatch(/^409 VibeBox may hold the only copy of my-shop/)
    await back.must(`DELETE /api/repositories/${cloned.id}`)
    await until(() => namesIn(box.user, 'repositories').join() === empty.id)
    const removal = await vibebox(['project', 'remove', 'my shop', '--yes', '--delete-code', '--json'], box.user)
    expect(removal.json.status).toBe('removed')
    await until(() => namesIn(box.user, 'repositories').length === 0)
    await stalling.stop(true)
  })

withGitea.concurrent(
  "the installation's Gitea keeps an empty project, and its token reaches nothing else",
  async () => {
    await using rig = await openCrew({ VIBEBOX_GITEA_URL: gitea.url, VIBEBOX_GITEA_TOKEN: gitea.tokens.admin })
    const { must, crew, context } = rig
    const project = (await must('POST /api/projects', { name: 'Provided' })).id
    await rig.idle()
    const [{ repositoryId: id, gitea: link }] = await must(`GET /api/projects/${project}/forges`)
    expect([(await gitea.api(`GET /repos/${link.name}`)).private, link.problem]).toEqual([true, ''])
    const own = `/api/repositories/${id}/gitea`
    expect(await refusalOf(rig, `POST ${own}/test`, { url: gitea.url })).toMatch(/^400 Give a token/)
    expect(await refusalOf(rig, `POST ${own}`, { url: gitea.url, name: 'founder/cloned' })).toMatch(/^409/)
    expect(await refusalOf(rig, `DELETE ${own}`)).toMatch(/^409/)
    const client = await clientOf(crew, await findLink(crew, id), context.signal)
    for (const path of ['/user/repos', `/repos/${link.name}-2`, `/repos/${link.name}/%2e%2e/cloned`])
      await expect(client.call(`GET ${path}`)).rejects.toThrow('That is not part of')

    {
      await using draft = await newDraft(crew.settings, crypto.randomUUID())
      const remote = { ...(await openRemote(crew, project, id, context.signal)), repo: draft.repo }
      await expect(fillFrom(remote, 100)).rejects.toThrow('the most that is cloned')
    }

    // A folder that has been replaced pushes nothing more.
    const taskId = (await must(`POST /api/projects/${project}/tasks`, { title: 'Kept' })).id
    const { db } = crew.store
    await db
      .insertInto('crew_tasks')
      .values({ id: taskId, project_id: project, is_over: 0, created_at: now() })
      .execute()
    const task = await findTask(crew.store, taskId)
    const { path } = await ensureWorktree(crew.desk, task, await findRepository(crew.store, id))
    const refs = () => gitea.git(rig.folder, 'ls-remote', `${gitea.url}/${link.name}.git`, 'refs/vibebox/*')
    await save(crew, task)
    const pushed = refs()
    await db.updateTable('checkpoints').set({ holder: 'another' }).execute()
    writeFileSync(join(path, 'late.txt'), 'Too late')
    await expect(save(crew, task)).rejects.toThrow('Another node has taken this task over')
    expect([pushed.includes(taskId), refs()]).toEqual([true, pushed])

    expect(await refusalOf(rig, `DELETE /api/projects/${project}`)).toMatch(/^409/)
    await must(`DELETE /api/projects/${project}?code=delete`)
    await until(() =>
      gitea.api(`GET /repos/${link.name}`).then(
        () => false,
        (error) => error.message.includes('404'),
      ),
    )
    expect([namesIn(rig.user, 'repositories'), namesIn(rig.user, 'worktrees')]).toEqual([[], []])
  },
)

// It stops Gitea, so it runs alone.
withGitea("Coder's task goes on on another node, and comes back to one whose folder is stale", async () => {
  const { folder, api, refs, source } = await hosted('moved')
  const stuck = Promise.withResolvers()
  let told
  const note = (content) => [call('write', { path: 'NOTES.md', content })]
  const turns = [
    ...fixing(),
    async () => (await gitea.stop(), note('From the first node')),
    () => (stuck.resolve(), hang),
    (request) => ((told = request.messages.at(-1).content.at(-1).text), note('From the second node')),
    [finish({ evidence: [] })],
  ]
  const order = [call('dispatch', { specialist: 'coder', title: 'Sums', brief: 'Add every number.' })]
  using model = scriptedModel([], anthropicWire, (request) => {
    if (!request.tools.some(({ name }) => name === 'finish'))
      return JSON.stringify(request.messages.at(-1)).includes('Mend the sums') ? order : 'Noted.'
    const turn = turns.shift()
    return typeof turn === 'function' ? turn(request) : turn
  })
  await using cluster = await openCluster({ ...model.env, VIBEBOX_TAKEOVER_SECONDS: '3' })
  await using store = await openStore({ databaseUrl: cluster.databaseUrl })
  const [a, b] = cluster.nodes
  const local = (await a.must('POST /api/projects', { name: 'Local' })).id
  const project = (await a.must('POST /api/projects', { gitea: source })).id
  for (const id of [local, project])
    await until(async () => (await a.api(`PUT /api/projects/${id}/seat`, { node: 'a' })).status === 200)
  const at = `/api/projects/${project}`
  await a.must(`PATCH ${at}`, { grants: ['unsandboxed'] })
  const [{ id: repositoryId }] = (await a.must(`GET ${at}`)).repositories
  const setUp = { setupCommand: 'mkdir node_modules', checks: ['test -d node_modules && node test/sum.test.js'] }
  await a.must(`PATCH /api/repositories/${repositoryId}`, setUp)
  await a.must(`POST ${at}/targets/staging`, { target: { kind: 'commands', deployCommand: 'cat NOTES.md' } })
  await a.must(`POST ${at}/chat`, { text: 'Mend the sums' })

  await stuck.promise
  await a.end('SIGKILL')
  await gitea.start()
  const review = await until(async () => (await b.must('GET /api/reviews')).find(({ kind }) => kind === 'code'))
  expect(told).toMatch(/is LOST[^]*:\n- write "NOTES.md"$/)
  expect(refs()).toHaveLength(2)
  expect((await gitea.api(`GET ${api}/branches`)).map(({ name }) => name).toSorted()).toEqual([
    'main',
    'vibebox/1-sums',
  ])
  expect(await refusalOf(b, `GET /api/projects/${local}/commits`)).toMatch(/only on node a, which is away/)
  const { id: said } = await b.must(`POST /api/projects/${local}/chat`, { text: 'Hello' })
  await until(async () => JSON.stringify(await b.must(`GET /api/chat/${said}`)).includes('Noted.'))
  const staged = await until(async () => (await b.must(`GET ${at}/deployments`)).find(({ endedAt }) => endedAt))

  const back = await cluster.start('a')
  await until(async () => (await back.must('GET /api/nodes')).every(({ name, heldBy }) => heldBy === name))
  const task = await store.db.selectFrom('tasks').selectAll().executeTakeFirst()
  const diff = await until(async () => (await back.api(`GET /api/tasks/${task.id}/diff?path=NOTES.md`)).body.hunks)
  expect(JSON.stringify(diff)).toContain('From the second node')
  expect(JSON.stringify(await back.must(`GET /api/deployments/${staged.id}/log`))).toContain('From the second node')
  await back.must(`POST /api/reviews/${review.id}`, { approved: true })
  await until(async () => (await back.must(`GET /api/tasks/${task.id}`)).note.includes('were removed'))
  gitea.git(folder, 'pull', 'origin', 'main')
  const merged = ['src/sum.js', 'NOTES.md'].map((path) => readFileSync(join(folder, path), 'utf8'))
  expect([...merged, refs()]).toEqual([FIXED['src/sum.js'], 'From the second node', []])
  const rows = [task, await store.db.selectFrom('repositories').selectAll().execute()]
  for (const { user } of [a, b]) expect(JSON.stringify(rows)).not.toContain(user.HOME)

  await b.must(`DELETE ${at}`)
  await until(() => [a, b].every(({ user }) => !namesIn(user, 'repositories').includes(repositoryId)))
  expect([namesIn(a.user, 'worktrees'), namesIn(b.user, 'worktrees')]).toEqual([[], []])
})

testArtifacts()
