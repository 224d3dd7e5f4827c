import { openDesktop } from '../server/desktop.ts'
import { readSettings } from '../system/settings.ts'
import { answer, type OutputOptions, progress } from './output.ts'
import { interruptSignal } from './terminal.ts'

export async function desktopCommand(flags: string[], options: OutputOptions & { mini?: boolean }): Promise<void> {
  await openDesktop(readSettings(process.env), {
    isMini: options.mini ?? false,
    flags,
    say: progress,
    signal: interruptSignal(),
  })
  answer(options, { status: 'running' }, 'VibeBox is open, and stays in the tray when its window is closed.', 0)
}
