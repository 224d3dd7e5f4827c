// VibeBox's extension: what it adds to Theia, and what it replaces.
import {
  bindViewContribution,
  FrontendApplicationContribution,
  StorageService,
  WidgetFactory,
} from '@theia/core/lib/browser'
import { ConnectionStatus, ConnectionStatusService } from '@theia/core/lib/browser/connection-status-service'
import { ExternalUriService } from '@theia/core/lib/browser/external-uri-service'
import { JsonSchemaStore } from '@theia/core/lib/browser/json-schema-store'
import { WebSocketConnectionSource } from '@theia/core/lib/browser/messaging/ws-connection-source'
import { TabBarToolbarContribution } from '@theia/core/lib/browser/shell/tab-bar-toolbar'
import { Event, FilterContribution } from '@theia/core/lib/common'
import { AsyncLocalizationProvider } from '@theia/core/lib/common/i18n/localization'
import { ContainerModule } from '@theia/core/shared/inversify'
import { FileUploadServiceImpl } from '@theia/filesystem/lib/browser-only/upload/file-upload-service-impl'
import { FileService } from '@theia/filesystem/lib/browser/file-service'
import { FileDownloadService } from '@theia/filesystem/lib/common/download/file-download'
import { FileUploadService } from '@theia/filesystem/lib/common/upload/file-upload'
import { ProblemContribution } from '@theia/markers/lib/browser/problem/problem-contribution'
import { MonacoTextModelService } from '@theia/monaco/lib/browser/monaco-text-model-service'
import { LanguageGrammarDefinitionContribution } from '@theia/monaco/lib/browser/textmate'
import { MonacoThemeRegistry } from '@theia/monaco/lib/browser/textmate/monaco-theme-registry'
import { OutlineViewContribution } from '@theia/outline-view/lib/browser/outline-view-contribution'
import { WorkspaceService } from '@theia/workspace/lib/browser'
import { LanguageQuickPickService } from '@theia/core/lib/browser/i18n/language-quick-pick-service'
import { PaintedThemes } from './colours.ts'
import { Connection } from './connection.ts'
import { Downloads, OneWorkspace, SharedFiles, SharedModels } from './files.ts'
import { Kept } from './kept.ts'
import { grammars } from './languages.ts'
import { LocalLinks } from './local-links.ts'
import { PreviewView } from './preview-view.ts'
import { PREVIEW, PreviewWidget } from './preview-widget.tsx'
import { UnsavedEdits } from './unsaved-edits.ts'
import { Workbench } from './workbench.ts'
import './style.css'

/** With no language server these views would stay empty, and nothing would read the schemas. */
const UNUSED = [ProblemContribution, OutlineViewContribution, JsonSchemaStore]
const isWanted = (part: object): boolean => !UNUSED.some((kind) => part instanceof kind)

export default new ContainerModule((bind, _unbind, _isBound, rebind) => {
  rebind<unknown>(WebSocketConnectionSource)
    .toDynamicValue(() => new Connection())
    .inSingletonScope()
  // The page shows how the connection stands. Theia's pings would keep the workspace awake.
  rebind(ConnectionStatusService).toConstantValue({
    currentStatus: ConnectionStatus.ONLINE,
    onStatusChange: Event.None,
  })
  // There are no translations to choose from.
  for (const service of [AsyncLocalizationProvider, LanguageQuickPickService])
    bind<unknown>(service).toConstantValue({})
  bind<FilterContribution>(FilterContribution).toConstantValue({
    registerContributionFilters: (registry) => registry.addFilters('*', [isWanted]),
  })

  rebind(WorkspaceService).to(OneWorkspace).inSingletonScope()
  rebind(FileService).to(SharedFiles).inSingletonScope()
  rebind(MonacoTextModelService).to(SharedModels).inSingletonScope()
  // Theia's transfers for a browser with no backend. They go through the socket, so no download has an address.
  rebind(FileDownloadService).to(Downloads).inSingletonScope()
  rebind(FileUploadService).to(FileUploadServiceImpl).inSingletonScope()
  rebind(MonacoThemeRegistry).to(PaintedThemes).inSingletonScope()
  bind(LanguageGrammarDefinitionContribution).toConstantValue(grammars)

  bind(Kept).toSelf().inSingletonScope()
  rebind(StorageService).toService(Kept)
  for (const part of [Workbench, UnsavedEdits]) {
    bind(part).toSelf().inSingletonScope()
    bind(FrontendApplicationContribution).toService(part)
  }

  rebind(ExternalUriService).to(LocalLinks).inSingletonScope()
  bindViewContribution(bind, PreviewView)
  bind(TabBarToolbarContribution).toService(PreviewView)
  bind(PreviewWidget).toSelf()
  bind(WidgetFactory).toDynamicValue(({ container }) => ({
    id: PREVIEW,
    createWidget: () => container.get(PreviewWidget),
  }))
})
