// The tools that a model expects of Claude Code and the built-in engine lacks.
import { z } from 'zod'
import { defineTool, type Tool, type ToolContext, ToolError, type ToolOutput } from '../../tool.ts'
import type { ClaudeModel } from './model.ts'

const MARKS = { pending: '[ ]', in_progress: '[>]', completed: '[x]' }

export const todoTool = defineTool({
  name: 'TodoWrite',
  description: 'Show the user your plan for work of several steps, and how far it has come. Give the whole list.',
  input: z.object({
    todos: z.array(z.object({ content: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) })),
  }),
  run: ({ todos }) => todos.map(({ content, status }) => `${MARKS[status]} ${content}`).join('\n'),
})

/** The model is shown Claude Code's own descriptions of these. */
export function webTools(model: ClaudeModel): Tool[] {
  async function carryOut(name: string, input: object, { signal }: ToolContext): Promise<ToolOutput> {
    const result = await model.carryOut(name, input, signal)
    if (!result) throw new ToolError('This is allowed, but the call was lost in a restart. Make it again.')
    return { content: result.content, failed: result.is_error }
  }
  return [
    defineTool({
      name: 'WebFetch',
      description: '',
      input: z.looseObject({ url: z.url({ protocol: /^https?$/ }) }),
      async run(input, context) {
        const { host } = new URL(input.url)
        await context.requireApproval(`fetch: ${host}`, `The AI wants to fetch ${input.url}`, { isExact: true })
        return carryOut('WebFetch', input, context)
      },
    }),
    defineTool({
      name: 'WebSearch',
      description: '',
      input: z.looseObject({ query: z.string() }),
      async run(input, context) {
        await context.requireApproval('web search', `The AI wants to search the web for: ${input.query}`, {
          isExact: true,
        })
        return carryOut('WebSearch', input, context)
      },
    }),
  ]
}
