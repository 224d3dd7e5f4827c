import { actionsOf } from './actions.ts'
import { command } from './program.ts'

const does = actionsOf({ audit: () => import('../hosting/audit.ts') })

export function declareAccess(): void {
  command('audit [project]', 'list who approved what, the latest first; a removed project goes by its id')
    .option('--before <id>', 'the page that comes after this entry')
    .action(does('audit', 'list'))
}
