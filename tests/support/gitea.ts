import { join } from 'node:path'
import { findTestGitea, giteaHome } from '../../scripts/test-gitea.ts'
import { remove } from '../../src/system/files.ts'
import { readSettings } from '../../src/system/settings.ts'
import { until } from './daemon.ts'
import { freePort } from './port.ts'
import { git } from './repository.ts'

const installed = findTestGitea(readSettings(process.env))
/** For `test.skipIf`. */
export const noGitea = !installed
if (noGitea) {
  const why = 'There is no Gitea here. "npm test" gets one from conda-forge where micromamba is installed.'
  if (process.env.CI === 'true') throw new Error(why)
  console.warn(`${why} The tests that need it are skipped.`)
}

/**
 * A real, empty Gitea on loopback, whose pages hold three items. Of its `tokens`, `founder` has just what VibeBox
 * needs, `admin` is the founder's with every scope, `reader` is theirs with too few, and `stranger` is another user's.
 */
export async function startGitea() {
  const port = freePort()
  const url = `http://127.0.0.1:${port}`
  const { folder, argv, env } = giteaHome(installed, port)
  const tokens = await Bun.file(join(installed, 'tokens.json')).json()
  let server
  const gitea = {
    url,
    tokens,
    /** Such as `api('POST /repos/founder/shop/issues', { title }, 'stranger')`. It must succeed. */
    async api(route, body?, as = 'admin') {
      const [method, path] = route.split(' ')
      const headers = { authorization: `token ${tokens[as]}`, 'content-type': 'application/json' }
      const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })
      const text = await response.text()
      if (!response.ok) throw new Error(`${route} gave ${response.status}: ${text}`)
      return text && JSON.parse(text)
    },
    /** Runs git in a local repository as the founder, such as `git(folder, 'push', 'origin', 'main')`. */
    git: (local, ...args) => git(local, '-c', `http.extraHeader=Authorization: token ${tokens.admin}`, ...args),
    /** Makes `founder/NAME` of a local repository's `main`, and its `origin`. Gives the API's path to it. */
    async host(local, name = 'shop') {
      await gitea.api('POST /user/repos', { name, default_branch: 'main' })
      git(local, 'remote', 'add', 'origin', `${url}/founder/${name}.git`)
      gitea.git(local, 'push', 'origin', 'main')
      await until(async () => !(await gitea.api(`GET /repos/founder/${name}`)).empty)
      return `/repos/founder/${name}`
    },
    /** Connects a hosted project of `openDesk` or `openCrew`. */
    async connect({ must, project }, more = {}) {
      const [{ repositoryId }] = await must(`GET /api/projects/${project}/forges`)
      return must(`POST /api/repositories/${repositoryId}/gitea`, { url, token: tokens.founder, ...more })
    },
    async start() {
      const log = Bun.file(join(folder, 'web.log'))
      server = Bun.spawn([...argv, 'web'], { cwd: folder, env, stdio: ['ignore', log, log] })
      await until(async () => {
        if (server.exitCode !== null) throw new Error(`Gitea did not start:\n${await log.text()}`)
        return (await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok
      })
    },
    stop: () => (server.kill('SIGKILL'), server.exited),
    async [Symbol.asyncDispose]() {
      await gitea.stop()
      remove(folder)
    },
  }
  await gitea.start()
  return gitea
}
