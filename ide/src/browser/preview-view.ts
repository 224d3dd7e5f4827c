import { AbstractViewContribution, codicon, Navigatable, type Widget } from '@theia/core/lib/browser'
import type { TabBarToolbarContribution, TabBarToolbarRegistry } from '@theia/core/lib/browser/shell/tab-bar-toolbar'
import type { CommandRegistry } from '@theia/core/lib/common'
import { inject, injectable } from '@theia/core/shared/inversify'
import { TerminalService } from '@theia/terminal/lib/browser/base/terminal-service'
import type { DevCommands } from '../../../src/contracts/hosting/ide-frame.ts'
import { ROOT } from './files.ts'
import { host, isNarrow } from './host.ts'
import { Kept } from './kept.ts'
import { PREVIEW, PreviewWidget } from './preview-widget.tsx'

const SHOW_FILE = { id: 'vibebox.preview.file', label: 'Preview This File', iconClass: codicon('open-preview') }
const DEV_TERMINAL = 'vibebox-dev-server'
const SET_UP = 'set-up command'

/** The path of a page or picture, below the root. */
function previewable(widget: Widget | undefined): string | undefined {
  const uri = Navigatable.is(widget) ? widget.getResourceUri() : undefined
  return uri && /^\.(html?|svg|png|jpe?g|gif|webp)$/i.test(uri.path.ext) ? ROOT.relative(uri)?.toString() : undefined
}

@injectable()
export class PreviewView extends AbstractViewContribution<PreviewWidget> implements TabBarToolbarContribution {
  @inject(TerminalService) private readonly terminals!: TerminalService
  @inject(Kept) private readonly kept!: Kept

  constructor() {
    super({
      widgetId: PREVIEW,
      widgetName: 'Preview',
      defaultWidgetOptions: { area: 'main', mode: isNarrow() ? 'tab-after' : 'split-right' },
      toggleCommandId: 'vibebox.preview',
    })
  }

  async run({ packageFolder, setupCommand, devCommand }: DevCommands): Promise<void> {
    const [widget, { servers }] = await Promise.all([this.openView({ reveal: true }), host.previews()])
    if (servers.length > 0 || !devCommand) return widget.look()
    widget.awaitServer()
    const known = this.terminals.getById(DEV_TERMINAL)
    if (known && (await known.hasChildProcesses())) return void this.terminals.open(known, { mode: 'reveal' })
    const terminal =
      known ??
      (await this.terminals.newTerminal({
        id: DEV_TERMINAL,
        title: 'Dev server',
        useServerTitle: false,
        cwd: ROOT.resolve(packageFolder).toString(),
      }))
    if (!known) await terminal.start()
    await this.terminals.open(terminal, { mode: 'reveal' })
    const isSetUp = !setupCommand || (await this.kept.getData(SET_UP)) === setupCommand
    terminal.sendText(`${isSetUp ? '' : `(${setupCommand}) && `}${devCommand}\n`)
    widget.onceServing(() => this.kept.setData(SET_UP, setupCommand))
  }

  override registerCommands(commands: CommandRegistry): void {
    super.registerCommands(commands)
    const pathOf = (widget?: Widget): string | undefined => previewable(widget ?? this.shell.currentWidget)
    commands.registerCommand(SHOW_FILE, {
      isVisible: (widget) => pathOf(widget) !== undefined,
      execute: async (widget) => {
        const path = pathOf(widget)!
        ;(await this.openView({ reveal: true })).showFile(path)
      },
    })
  }

  registerToolbarItems(toolbar: TabBarToolbarRegistry): void {
    toolbar.registerItem({ id: SHOW_FILE.id, command: SHOW_FILE.id, tooltip: SHOW_FILE.label })
  }
}
