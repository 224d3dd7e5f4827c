import { EVERYDAY_COMMANDS } from '../contracts/levels.ts'
import type { Level } from '../contracts/permissions.ts'
import type { ProjectSettings } from '../contracts/projects.ts'
import type { Rule } from './permissions.ts'
import type { WorkspaceOptions } from './tools/index.ts'

const ALLOWED: Record<Level, readonly string[]> = { careful: ['cd'], standard: EVERYDAY_COMMANDS, free: ['*'] }
const PUSHING: Rule = { command: 'git push|send-pack', action: 'ask' }

export function permissionsFor({
  level,
  commands,
}: Pick<ProjectSettings, 'level' | 'commands'>): Pick<WorkspaceOptions, 'policy' | 'asksBeforeEdits'> {
  const allowed = ALLOWED[level].map((command): Rule => ({ command, action: 'allow' }))
  return { policy: [...allowed, PUSHING, ...commands], asksBeforeEdits: level === 'careful' }
}
