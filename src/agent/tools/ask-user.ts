import { z } from 'zod'
import { defineTool } from '../tool.ts'

const Choice = z.object({ label: z.string().trim().min(1).max(200), description: z.string().max(1000).default('') })
const Asked = z.object({
  question: z.string().trim().min(1).max(4000),
  choices: z.array(Choice).max(8).default([]).describe('The one that you advise first. The user can also write freely'),
  isMultiple: z.boolean().default(false),
})

export const askUserTool = defineTool({
  name: 'ask_user',
  description:
    'Ask the user, and wait for the answers. Only for what you cannot find out, where a wrong guess would waste the work. Not for permission: other tools ask for that themselves.',
  input: z.object({ questions: z.array(Asked).min(1).max(4) }),
  async run({ questions }, { ask }) {
    const answers = await ask(questions)
    return questions.map(({ question }, index) => `${question}\nThe user answers: ${answers[index]}`).join('\n\n')
  },
})
