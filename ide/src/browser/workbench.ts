import { FrontendApplication, type FrontendApplicationContribution, ShellLayoutRestorer } from '@theia/core/lib/browser'
import { FrontendApplicationStateService } from '@theia/core/lib/browser/frontend-application-state'
import { WebSocketConnectionSource } from '@theia/core/lib/browser/messaging/ws-connection-source'
import { ThemeService } from '@theia/core/lib/browser/theming'
import { CommandRegistry, MenuModelRegistry } from '@theia/core/lib/common'
import { inject, injectable } from '@theia/core/shared/inversify'
import debounce from '@theia/core/shared/lodash.debounce'
import { EditorManager } from '@theia/editor/lib/browser'
import { FileService } from '@theia/filesystem/lib/browser/file-service'
import { MonacoTextModelService } from '@theia/monaco/lib/browser/monaco-text-model-service'
import { FileNavigatorContribution } from '@theia/navigator/lib/browser/navigator-contribution'
import { TerminalService } from '@theia/terminal/lib/browser/base/terminal-service'
import type { TerminalWidget } from '@theia/terminal/lib/browser/base/terminal-widget'
import type { Connection } from './connection.ts'
import { ROOT } from './files.ts'
import { darkSystem, host, isNarrow, theme } from './host.ts'
import { timeForColours } from './languages.ts'
import { PreviewView } from './preview-view.ts'
import { UnsavedEdits } from './unsaved-edits.ts'

const LAYOUT_MS = 500
/** It first leaves the screen of a program such as an editor. */
const RESTARTED = '\x1b[?47l\x1b[!p\r\n\x1b[2mThe workspace slept, which ended what ran here.\x1b[0m\r\n'
/** A workspace is one folder in one frame, and has neither language servers nor translations. */
const UNWANTED =
  /^(workspace:(open|close|addFolder|removeFolder|saveAs|manageTrust)|navigator\.addRootFolder|workbench\.action\.(newWindow|configureLanguage)|file\.copyDownloadLink|outlineView:toggle|problemsView:toggle)/

function markRestarts(terminal: TerminalWidget): void {
  let last: number | undefined
  terminal.onDidOpen(() => {
    if (last !== undefined && last !== terminal.terminalId) terminal.write(RESTARTED)
    last = terminal.terminalId
  })
}

/** How the workbench opens, keeps its layout and catches up after hibernating. */
@injectable()
export class Workbench implements FrontendApplicationContribution {
  constructor(
    @inject(WebSocketConnectionSource) private readonly connection: Connection,
    @inject(FrontendApplicationStateService) private readonly state: FrontendApplicationStateService,
    @inject(ShellLayoutRestorer) private readonly restorer: ShellLayoutRestorer,
    @inject(CommandRegistry) private readonly commands: CommandRegistry,
    @inject(MenuModelRegistry) private readonly menus: MenuModelRegistry,
    @inject(FileService) private readonly files: FileService,
    @inject(EditorManager) private readonly editors: EditorManager,
    @inject(MonacoTextModelService) private readonly models: MonacoTextModelService,
    @inject(FileNavigatorContribution) private readonly explorer: FileNavigatorContribution,
    @inject(TerminalService) private readonly terminals: TerminalService,
    @inject(ThemeService) private readonly themes: ThemeService,
    @inject(UnsavedEdits) private readonly edits: UnsavedEdits,
    @inject(PreviewView) private readonly preview: PreviewView,
  ) {}

  onStart(app: FrontendApplication): void {
    for (const id of this.commands.commandIds.filter((each) => UNWANTED.test(each))) {
      this.menus.unregisterMenuAction(id)
      this.commands.unregisterCommand(id)
    }
    this.terminals.onDidCreateTerminal(markRestarts)
    darkSystem.addEventListener('change', () => this.themes.setCurrentTheme(theme(), false))
    void this.state.reachedState('ready').then(() => {
      requestAnimationFrame(() => timeForColours.resolve())
      this.#keepLayout(app)
      this.connection.onConnectionDidOpen(() => this.#catchUp())
      host.onReady({
        focus: () => {
          focus()
          ;(app.shell.currentWidget ?? this.editors.currentEditor)?.activate()
        },
        saveAll: () => this.edits.saveAll(),
        preview: (commands) => this.preview.run(commands),
      })
    })
  }

  /** A layout that was kept may be that of a wider window. */
  async onDidInitializeLayout({ shell }: FrontendApplication): Promise<void> {
    if (isNarrow()) await shell.collapsePanel('left')
  }

  /** Only where no layout was kept. */
  async initializeLayout({ shell }: FrontendApplication): Promise<void> {
    await this.explorer.openView({ reveal: !isNarrow() })
    shell.resize(230, 'left')
    const [terminal] = this.terminals.all
    if (terminal) await shell.revealWidget(terminal.id)
    shell.resize(200, 'bottom')
    const files = (await this.files.resolve(ROOT)).children?.filter(({ isFile }) => isFile) ?? []
    const first = [/^readme/i, /^(index|main|app)\.(html|[jt]sx?|py|go|rs)$/, /^package\.json$/]
      .map((pattern) => files.find(({ name }) => pattern.test(name)))
      .find(Boolean)
    if (first) await this.editors.open(first.resource)
  }

  /** Theia stores it only as the page closes, when nothing more can be sent. */
  #keepLayout(app: FrontendApplication): void {
    const keep = debounce(() => {
      this.restorer.storeLayout(app)
      // Storing a terminal tells it to leave its process running when it is closed.
      for (const terminal of this.terminals.all) Object.assign(terminal, { closeOnDispose: true })
    }, LAYOUT_MS)
    for (const type of ['keyup', 'pointerup', 'wheel']) addEventListener(type, keep, { capture: true, passive: true })
    app.shell.onDidAddWidget(keep)
    app.shell.onDidRemoveWidget(keep)
    keep()
  }

  /** Nothing watched the files meanwhile. */
  #catchUp(): void {
    for (const model of this.models.models) void model.sync()
    void this.explorer.tryGetWidget()?.model.refresh()
    this.preview.tryGetWidget()?.look()
  }
}
