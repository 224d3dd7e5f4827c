// Theia's modules read these as they load.
import { Console } from 'node:console'
import { BackendApplicationConfigProvider } from '@theia/core/lib/node/backend-application-config-provider'
import { version } from '@theia/core/package.json'

// Standard output is the gateway's to read.
globalThis.console = new Console(process.stderr)
// Files are then watched in this process, and not in one more.
process.argv.push('--no-cluster')
process.env.THEIA_APP_PROJECT_PATH = __dirname
Object.assign(globalThis, { extensionInfo: [{ name: 'Eclipse Theia', version }] })
BackendApplicationConfigProvider.set({ configurationFolder: '.theia' })
