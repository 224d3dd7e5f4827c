import './environment.ts'
import '@theia/core/shared/reflect-metadata'
import { cpSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { ConnectionHandler, RpcConnectionHandler } from '@theia/core/lib/common/messaging'
import {
  BackendApplication,
  BackendApplicationCliContribution,
  BackendApplicationServer,
} from '@theia/core/lib/node/backend-application'
import { backendApplicationModule } from '@theia/core/lib/node/backend-application-module'
import { loggerBackendModule } from '@theia/core/lib/node/logger-backend-module'
import { FrontendConnectionService } from '@theia/core/lib/node/messaging/frontend-connection-service'
import { messagingBackendModule } from '@theia/core/lib/node/messaging/messaging-backend-module'
import { WebsocketEndpoint } from '@theia/core/lib/node/messaging/websocket-endpoint'
import express from '@theia/core/shared/express'
import { Container, ContainerModule } from '@theia/core/shared/inversify'
import { NodeFileUploadService } from '@theia/filesystem/lib/node/upload/node-file-upload-service'
import { ProcessManager } from '@theia/process/lib/node/process-manager'
import { BACKEND_SOCKET } from '../../../src/contracts/hosting/ide-frame.ts'
import { KEEPER_PATH } from '../keeper.ts'
import { noteActivity, WatchedProcesses } from './activity.ts'
import { Connections } from './connections.ts'
import { diskKeeper } from './disk-keeper.ts'

const THEIA_MODULES = [
  require('@theia/core/lib/node/request/backend-request-module'),
  require('@theia/editor/lib/node/editor-backend-module'),
  require('@theia/filesystem/lib/node/filesystem-backend-module'),
  require('@theia/workspace/lib/node/workspace-backend-module'),
  require('@theia/process/lib/common/process-common-module'),
  require('@theia/process/lib/node/process-backend-module'),
  require('@theia/file-search/lib/node/file-search-backend-module'),
  require('@theia/terminal/lib/node/terminal-backend-module'),
  require('@theia/preferences/lib/node/preference-backend-module'),
  require('@theia/search-in-workspace/lib/node/search-in-workspace-backend-module'),
].map((loaded): ContainerModule => loaded.default)

const NO_PAGE = `There is no page here.

Start a server in a terminal, or press Preview on the tab of an HTML file.`

const ownModule = new ContainerModule((bind, _unbind, _isBound, rebind) => {
  const connections = new Connections()
  rebind<unknown>(WebsocketEndpoint).toConstantValue(connections)
  rebind(FrontendConnectionService).toConstantValue(connections)
  rebind(ProcessManager).to(WatchedProcesses).inSingletonScope()
  // Files go up and down through the socket, so all that HTTP serves is the preview of static pages.
  rebind<unknown>(NodeFileUploadService).toConstantValue({})
  bind<BackendApplicationServer>(BackendApplicationServer).toConstantValue({
    configure: (app) =>
      void app.use(express.static(process.cwd()), (_, reply) => reply.status(404).type('text').send(NO_PAGE)),
  })
  bind(ConnectionHandler).toConstantValue(new RpcConnectionHandler(KEEPER_PATH, () => diskKeeper))
})

export async function start(socket = BACKEND_SOCKET): Promise<void> {
  cpSync(join(__dirname, 'bashrc'), join(homedir(), '.bashrc'), { force: false })
  const container = new Container()
  container.load(backendApplicationModule, messagingBackendModule, loggerBackendModule, ...THEIA_MODULES, ownModule)
  container.get(BackendApplicationCliContribution).dnsDefaultResultOrder = 'nodeDefault'
  const application = container.get(BackendApplication)
  await application.configured
  // Theia hands its port to Node's `listen`, which also takes a path.
  await application.start(socket as unknown as number)
  noteActivity()
}
