// node deploy.js PORT FOLDER: restarts the shop from this copy.
import { spawn } from 'node:child_process'
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const [port, folder] = process.argv.slice(2)
const pidFile = join(folder, 'pid')

const isListening = () =>
  new Promise((resolve) => {
    const socket = connect(Number(port), '127.0.0.1', () => resolve(Boolean(socket.destroy())))
    socket.on('error', () => resolve(false))
  })

async function waitFor(wanted, complaint) {
  for (let tries = 0; (await isListening()) !== wanted; tries++) {
    if (tries === 1000) throw new Error(complaint)
    await sleep(20)
  }
}

if (existsSync(pidFile) && (await isListening())) process.kill(Number(readFileSync(pidFile, 'utf8')))
await waitFor(false, `Port ${port} is taken.`)
const log = openSync(join(folder, 'service.log'), 'a')
const env = { PORT: port, COMMIT: process.env.VIBEBOX_COMMIT }
const server = spawn(process.execPath, ['src/server.js'], { env, detached: true, stdio: ['ignore', log, log] })
writeFileSync(pidFile, String(server.pid))
server.unref()
await waitFor(true, 'The shop did not start.')
console.log(`The shop runs ${env.COMMIT} on port ${port}.`)
