import { injectable } from '@theia/core/shared/inversify'
import type { Process } from '@theia/process/lib/node/process'
import { ProcessManager } from '@theia/process/lib/node/process-manager'
import { TerminalProcess } from '@theia/process/lib/node/terminal-process'
import { ACTIVE_LINE } from '../../../src/contracts/hosting/ide-frame.ts'

const AT_MOST_EVERY_MS = 500
let last = -Infinity

/** Keeps the gateway from hibernating the workspace. */
export function noteActivity(): void {
  if (performance.now() - last < AT_MOST_EVERY_MS) return
  last = performance.now()
  process.stdout.write(ACTIVE_LINE)
}

/** A command that prints is at work, even with no page open. */
@injectable()
export class WatchedProcesses extends ProcessManager {
  override register(started: Process): number {
    if (started instanceof TerminalProcess) started.onStart(() => started.createOutputStream().on('data', noteActivity))
    return super.register(started)
  }
}
