import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Client } from 'pg'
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

/** A throwaway server on loopback. */
export async function startPostgres() {
  const binaries = findBinaries()
  // Not a scratch folder, which another user could not enter.
  const folder = mkdtempSync(join(tmpdir(), 'vibebox-postgres-'))
  const options = { cwd: folder, env: { PATH: process.env.PATH } }
  const setpriv = [...asOrdinaryUser(folder), '--pdeathsig=QUIT']
  const port = freePort()
  execFileSync(
    'setpriv',
    [...setpriv, join(binaries, 'initdb'), '-D', folder, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  )
  const server = spawn(
    'setpriv',
    [...setpriv, join(binaries, 'postgres'), '-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F'],
    options,
  )
  const exited = once(server, 'exit')
  await new Promise<void>((resolve, reject) => {
    let log = ''
    server.stderr.on('data', (chunk) => (log += chunk).includes('ready to accept connections') && resolve())
    exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)))
  })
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
    async [Symbol.asyncDispose]() {
      server.kill('SIGQUIT')
      await exited
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
