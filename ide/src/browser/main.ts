import '@theia/core/shared/reflect-metadata'
import './config.ts'
import { FrontendApplication } from '@theia/core/lib/browser'
import { frontendApplicationModule } from '@theia/core/lib/browser/frontend-application-module'
import { loggerFrontendModule } from '@theia/core/lib/browser/logger-frontend-module'
import { messagingFrontendModule } from '@theia/core/lib/browser/messaging/messaging-frontend-module'
import { Container, type ContainerModule } from '@theia/core/shared/inversify'
import { MonacoInit } from '@theia/monaco/lib/browser/monaco-init'

// In this order, which also is that of their style sheets.
const MODULES = [
  require('@theia/core/lib/browser/menu/browser-menu-module'),
  require('@theia/core/lib/browser/window/browser-window-module'),
  require('@theia/core/lib/browser/keyboard/browser-keyboard-module'),
  require('@theia/core/lib/browser/request/browser-request-module'),
  require('@theia/variable-resolver/lib/browser/variable-resolver-frontend-module'),
  require('@theia/editor/lib/browser/editor-frontend-module'),
  require('@theia/filesystem/lib/browser/filesystem-frontend-module'),
  require('@theia/filesystem/lib/browser-only/download/file-download-frontend-module'),
  require('@theia/filesystem/lib/browser/file-dialog/file-dialog-module'),
  require('@theia/workspace/lib/browser/workspace-frontend-module'),
  require('@theia/markers/lib/browser/problem/problem-frontend-module'),
  require('@theia/outline-view/lib/browser/outline-view-frontend-module'),
  require('@theia/monaco/lib/browser/monaco-frontend-module'),
  require('@theia/navigator/lib/browser/navigator-frontend-module'),
  require('@theia/process/lib/common/process-common-module'),
  require('@theia/file-search/lib/browser/file-search-frontend-module'),
  require('@theia/terminal/lib/browser/terminal-frontend-module'),
  require('@theia/userstorage/lib/browser/user-storage-frontend-module'),
  require('@theia/preferences/lib/browser/preference-frontend-module'),
  require('@theia/messages/lib/browser/messages-frontend-module'),
  require('@theia/search-in-workspace/lib/browser/search-in-workspace-frontend-module'),
  require('./module.ts'),
  require('./quick-start.ts'),
].map((loaded): ContainerModule => loaded.default)

const container = new Container()
container.load(messagingFrontendModule, frontendApplicationModule, loggerFrontendModule, ...MODULES)
MonacoInit.init(container)
void container.get(FrontendApplication).start()
