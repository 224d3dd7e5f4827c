import type { Model } from '../../models/model.ts'
import { runAgent } from '../loop.ts'
import { workspaceTools } from '../tools/index.ts'
import type { Engine } from './engine.ts'

export function builtInEngine(model: Model): Engine {
  return {
    name: 'built-in',
    redactor: model.redactor,
    work: ({ workspace, ...work }) =>
      runAgent({ ...work, model, tools: [...(workspace ? workspaceTools(workspace) : []), ...work.tools] }),
  }
}
