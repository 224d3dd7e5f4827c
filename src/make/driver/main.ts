// The driver's process. It runs in the sandbox beside the app, takes a job a line and answers each with a line.
import { availableParallelism } from 'node:os'
import { errorMessage } from '../../contracts/errors.ts'
import { startDisplay } from './display.ts'
import type { Answer } from './protocol.ts'

const MAX_WINDOWS = 2

// A screen for each window, so that they share neither focus nor clipboard.
const screens = Array.from({ length: Math.min(MAX_WINDOWS, availableParallelism()) }, () =>
  startDisplay(process.argv[2]!),
)
for (const screen of screens) screen.catch(() => {})
const { runJob } = await import('./job.ts')
// Playwright makes an error ahead of every message, in case it fails. Only errors' words are reported.
Error.stackTraceLimit = 0

for await (const line of console) {
  if (!line) continue
  void runJob(JSON.parse(line), screens)
    .then(
      (report): Answer => ({ report }),
      (error): Answer => ({ error: errorMessage(error) }),
    )
    .then((answer) => process.stdout.write(`${JSON.stringify(answer)}\n`))
}
// VibeBox has gone. Outside a sandbox nothing else would end the screens and windows.
process.kill(0, 'SIGKILL')
