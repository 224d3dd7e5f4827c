import { type Tool, ToolError } from '../../agent/tool.ts'
import { VibeError } from '../../contracts/errors.ts'

/** What would be refused to the user is refused to the model, which can then say so. */
export const passingOnRefusals = (tool: Tool): Tool => ({
  ...tool,
  run: (input, context) =>
    tool.run(input, context).catch((error) => {
      throw error instanceof VibeError && ['usage', 'refused'].includes(error.kind)
        ? new ToolError(error.message)
        : error
    }),
})
