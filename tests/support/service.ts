import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { listFiles } from '../../src/system/files.ts'
import { killGroup } from '../../src/system/process-tree.ts'
import { INSTALL_DIR } from '../../src/system/settings.ts'
import { freePort } from './port.ts'
import { git } from './repository.ts'
import { scratch } from './scratch.ts'

const filesOf = (name) => {
  const folder = join(INSTALL_DIR, 'demo', name)
  return Object.fromEntries(listFiles(folder).map((path) => [path, readFileSync(join(folder, path), 'utf8')]))
}

/** A small shop, as a repository's files: `openCrew({}, SERVICE)`. Writing back its `src/prices.js` mends `BAD_COMMIT`. */
export const SERVICE = filesOf('service')
/** Its test passes, but `/` and `/health` give 500, and the log has a TypeError from `src/prices.js`. */
export const BAD_COMMIT = { message: 'Simplify the price sum', files: filesOf('bad-commit') }

/** Commits on the folder's current branch, and gives the commit's id. */
export function commit(folder, { message, files }) {
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text)
  git(folder, 'add', '.')
  git(folder, 'commit', '-m', message)
  return git(folder, 'rev-parse', 'HEAD')
}

/**
 * A port and a folder for one environment of the shop. Disposing of it ends the server.
 * To use it: ``must(`POST /api/projects/${project}/targets/production`, { target: host.target })``.
 */
export function serviceHost() {
  const folder = scratch({ 'service.log': '' })
  const port = freePort()
  const [url, pidFile, logFile] = [`http://127.0.0.1:${port}`, join(folder, 'pid'), join(folder, 'service.log')]
  return {
    url,
    healthUrl: `${url}/health`,
    logFile,
    // A server outlives its command only outside the sandbox.
    target: {
      kind: 'commands',
      deployCommand: `node deploy.js ${port} '${folder}'`,
      logsCommand: `cat '${logFile}'`,
      url,
      versionUrl: `${url}/version`,
      isConfined: false,
    },
    get: (path) => fetch(url + path, { keepalive: false }),
    /** The commit of each start so far. */
    starts: () => [...readFileSync(logFile, 'utf8').matchAll(/Started at commit (\w+)/g)].map(([, id]) => id),
    [Symbol.dispose]: () => existsSync(pidFile) && killGroup(Number(readFileSync(pidFile, 'utf8'))),
  }
}
