// Theia's modules read these as they load.
import { Console } from 'node:console'
import { join } from 'node:path'
import { BackendApplicationConfigProvider } from '@theia/core/lib/node/backend-application-config-provider'

// Standard output is the gateway's to read.
globalThis.console = new Console(process.stderr)
// Files are then watched in this process, and not in one more.
process.argv.push('--no-cluster')
process.env.THEIA_APP_PROJECT_PATH = __dirname
process.env.THEIA_SHELL_ARGS = `--rcfile "${join(__dirname, 'bashrc')}"`
BackendApplicationConfigProvider.set({ configurationFolder: '.theia' })
