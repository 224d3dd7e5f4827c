import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Client } from 'pg'
import { testCache } from '../../scripts/test-electron.ts'
import { digest, publish, stamp } from '../../src/system/cache.ts'
import { readSettings } from '../../src/system/settings.ts'
import { freePort } from './port.ts'

function findBinaries(): string {
  const packaged = [...new Bun.Glob('lib/postgresql/*/bin/initdb').scanSync({ cwd: '/usr', absolute: true })]
  const initdb = packaged.toSorted().at(-1) ?? Bun.which('initdb')
  if (!initdb) throw new Error('These tests need PostgreSQL. "npm test" installs it.')
  return dirname(initdb)
}

/** PostgreSQL refuses to run as root. */
function asOrdinaryUser(folder: string): string[] {
  if (process.getuid() !== 0) return []
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])))
  chownSync(folder, uid, gid)
  return [`--reuid=${uid}`, `--regid=${gid}`, '--clear-groups']
}

/** A throwaway server on loopback. With `isDurable` it syncs each commit, as a real one does. */
export async function startPostgres({ isDurable = false, flags = [] } = {}) {
  const binaries = findBinaries()
  // Not a scratch folder, which another user could not enter.
  const folder = mkdtempSync(join(tmpdir(), 'vibebox-postgres-'))
  const options = { cwd: folder, env: { PATH: process.env.PATH } }
  const setpriv = [...asOrdinaryUser(folder), '--pdeathsig=QUIT']
  const port = freePort()
  const [initdb, how] = [join(binaries, 'initdb'), ['-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-sync']]
  // Copying an empty server's files costs a fraction of making them, so the first that are made are kept.
  const kept = join(testCache(readSettings(process.env)), `postgres-${digest(stamp(initdb), how, setpriv)}`)
  if (existsSync(kept)) execFileSync('cp', ['-a', `${kept}/.`, folder])
  else {
    execFileSync('setpriv', [...setpriv, initdb, '-D', folder, ...how], options)
    await publish(kept, existsSync, async (built) => void execFileSync('cp', ['-a', `${folder}/.`, built]))
  }
  const place = ['-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', ...(isDurable ? [] : ['-F']), ...flags]
  async function start() {
    const child = spawn('setpriv', [...setpriv, join(binaries, 'postgres'), ...place], options)
    const exited = once(child, 'exit')
    await new Promise<void>((resolve, reject) => {
      let log = ''
      child.stderr.on('data', (chunk) => (log += chunk).includes('ready to accept connections') && resolve())
      exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)))
    })
    // PostgreSQL's "immediate" stop: nothing is written out, and the next start recovers from the log.
    return { pid: child.pid, crash: () => (child.kill('SIGQUIT'), exited) }
  }
  let server = await start()
  const urlOf = (database: string) => `postgres://test@127.0.0.1:${port}/${database}`
  let count = 0
  return {
    /** The URL of a new, empty database. */
    async newDatabase() {
      const [client, name] = [new Client(urlOf('postgres')), `test_${++count}`]
      await client.connect()
      await client.query(`create database ${name}`).finally(() => client.end())
      return urlOf(name)
    },
    pid: () => server.pid,
    /** Crashes it, and starts it again once `meanwhile` has ended. */
    async restart(meanwhile = async () => {}) {
      await server.crash()
      await meanwhile()
      server = await start()
    },
    async [Symbol.asyncDispose]() {
      await server.crash()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
