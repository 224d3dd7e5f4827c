// The process that `launchDemo` starts. It prints its address, and ends when its standard input closes.
import { explain } from '../../contracts/errors.ts'
import { readSettings } from '../../system/settings.ts'
import { serve } from '../daemon.ts'
import { Demo } from './demo.ts'
import { sweep } from './folder.ts'
import { chooseReply } from './replies.ts'
import { serveReplies } from './wire.ts'

const [root, paceMs] = process.argv.slice(2) as [string, string]
const stopper = new AbortController()
process.stdin.on('close', () => stopper.abort()).resume()
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stopper.abort())
// With the command gone, nobody reads these.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

function fail(error: unknown): void {
  console.error(explain(error).message)
  process.exitCode = 1
  stopper.abort()
}

const demo = new Demo(root)
const env = {
  ...process.env,
  VIBEBOX_MODEL: 'anthropic/recorded-replies',
  ANTHROPIC_API_KEY: 'the-demo-needs-no-key',
  ANTHROPIC_BASE_URL: serveReplies((request) => chooseReply(request, demo), Number(paceMs)),
}
await serve(readSettings(env), {
  port: 0,
  signal: stopper.signal,
  demo,
  onReady: (address) => void demo.open().then(() => console.log(JSON.stringify(address)), fail),
}).catch(fail)
await sweep(root)
process.exit()
