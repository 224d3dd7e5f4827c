// Theia's modules read these as they load.
import { FrontendApplicationConfigProvider } from '@theia/core/lib/browser/frontend-application-config-provider'
import { OS } from '@theia/core/lib/common/os'
import { theme } from './host.ts'

FrontendApplicationConfigProvider.set({
  applicationName: 'VibeBox',
  defaultTheme: theme(),
  defaultIconTheme: 'theia-file-icons',
  validatePreferencesSchema: false,
  preferences: {
    'workbench.colorTheme': theme(),
    // All that runs here is in the sandbox, and unsaved edits are kept.
    'security.workspace.trust.enabled': false,
    'application.confirmExit': 'never',
    'files.autoSave': 'off',
    'files.enableTrash': false,
    'files.watcherExclude': { '**/.git/**': true, '**/node_modules/**': true },
    'editor.minimap.enabled': false,
    'editor.fontSize': 13,
    'terminal.integrated.fontSize': 13,
    'terminal.integrated.letterSpacing': 0,
  },
})
localStorage.setItem('theme', theme())

// Theia would ask the backend, and so could not load while that starts.
Object.assign(OS.backend, { isOSX: false, isWindows: false, type: () => OS.Type.Linux, EOL: '\n' })
Object.assign(self, { MonacoEnvironment: { getWorker: () => new Worker('editor.worker.js') } })
