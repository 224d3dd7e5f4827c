// Runs inside bubblewrap, in front of the command, and joins the sandbox's own loopback to sockets in a folder.
import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import { dial, LOOPBACK, openDoor, relay } from './relay.ts'

export interface BridgePlan {
  /** Each port in here leads to a socket. */
  exits: { port: number; path: string }[]
  /** Where to offer connections to whatever listens in here. */
  entrance?: string
}

/** VibeBox never dials a socket that the sandbox made, which could be a link to any other. It is handed a spare line. */
async function offerLine(path: string): Promise<void> {
  const line = await dial({ path })
  line.once('data', (chunk: Buffer) => {
    const end = chunk.indexOf('\n') + 1
    line.pause().unshift(chunk.subarray(end))
    void relay(line, dial(JSON.parse(chunk.subarray(0, end).toString())))
    void offerLine(path)
  })
}

const [plan, program, ...args] = process.argv.slice(2)
const { exits, entrance }: BridgePlan = JSON.parse(plan!)
for (const { port, path } of exits)
  await openDoor({ host: LOOPBACK, port }, (socket) => relay(socket, dial({ path }))).catch((error) =>
    console.error(`Port ${port} cannot be reached from the sandbox: ${error.message}`),
  )
if (entrance) await offerLine(entrance)
spawn(program!, args, { stdio: 'inherit' })
  .on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]))
  .on('error', ({ message }) => {
    console.error(message)
    process.exit(127)
  })
