import { once } from 'node:events'
import { clientOf } from '../server/client.ts'
import { type Launched, launchDemo } from '../server/demo/launch.ts'
import { signInLink } from '../server/launch.ts'
import { TICKET_MINUTES } from '../server/tickets.ts'
import { openInBrowser } from '../system/desktop.ts'
import { findSandbox } from '../system/sandbox.ts'
import { play } from './demo-play.ts'
import { answer, type OutputOptions, progress } from './output.ts'
import { interruptSignal, isInteractive } from './terminal.ts'

const PACE_MS = 1800

type Options = OutputOptions & { open: boolean; play?: boolean }

export async function demoCommand(options: Options): Promise<void> {
  const signal = interruptSignal()
  progress("This is a demo: the AI's replies are recordings, and nothing is spent. Everything else really runs.")
  const sandbox = await findSandbox(process.env)
  if (sandbox.kind === 'none')
    progress(`There is no sandbox, because ${sandbox.reason}. The recorded commands need leave to run without one.`)
  progress('Opening the sample shop…')
  try {
    await using demo = await launchDemo(process.env, options.play && !isInteractive() ? 0 : PACE_MS, signal)
    if (!options.play) await show(demo, options, signal)
    else {
      const { merged, recovered } = await play(clientOf(demo.address), signal)
      const text = `The task was merged as ${merged.slice(0, 7)}, and the shop recovered on ${recovered.slice(0, 7)}. The replies were recordings.`
      return answer(options, { status: 'done', merged, recovered }, text, 0)
    }
  } catch (error) {
    if (options.play || !signal.aborted) throw error
  }
  progress('The demo has ended, and its files are gone. To use a model of your own: vibebox connect')
}

async function show({ address, home, ended }: Launched, options: Options, signal: AbortSignal): Promise<void> {
  const { url } = address
  // The first request builds the pages, which is better waited for here than in an empty tab.
  await fetch(url, { signal, proxy: false })
  const { desk } = await clientOf(address)('GET /api/demo', {})
  const link = (await signInLink(address, {})).replace('/#', `${desk.path}#`)
  const opened = options.open && (await openInBrowser(link, process.env))
  const text = [
    `${opened ? 'It is opening in your browser. If no page appears, open' : 'Open'} this address, which works once, within ${TICKET_MINUTES} minutes:`,
    `  ${link}`,
    `For another: VIBEBOX_HOME=${home} vibebox`,
    'Ctrl+C ends the demo and removes all of it.',
  ]
  answer(options, { status: 'running', url, link, home }, text.join('\n'), 0)
  signal.throwIfAborted()
  if (!(await Promise.race([ended, once(signal, 'abort')]))) {
    progress("The demo's daemon ended unexpectedly.")
    process.exitCode = 1
  }
}
