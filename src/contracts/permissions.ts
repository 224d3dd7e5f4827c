import { z } from 'zod'

/** `careful` asks before each edit and command, `standard` allows edits and everyday commands, `free` any command. */
export const Level = z.enum(['careful', 'standard', 'free'])
export type Level = z.infer<typeof Level>

export const LEVELS: Record<Level, { title: string; meaning: string }> = {
  careful: { title: 'Careful', meaning: 'Asks before each edit and each new command.' },
  standard: { title: 'Standard', meaning: 'Edits the worktree and runs everyday commands. Asks about any other.' },
  free: { title: 'Free', meaning: 'Edits the worktree and runs any command in the sandbox. Asks before git push.' },
}

/** What `standard` allows, in the syntax of a `CommandRule`. */
export const EVERYDAY_COMMANDS: readonly string[] = [
  'cd|pwd',
  'ls|find',
  'cat|head|tail',
  'grep|rg',
  'wc|sort|uniq|diff',
  'echo|true',
  'git status|diff|log|show|blame',
  'git add|commit',
  'npm|pnpm|yarn|bun test',
  'npm|pnpm|yarn|bun run test*|lint*|build*|check*|typecheck',
  'pnpm|yarn lint|build|typecheck',
  'npx tsc|eslint|vitest|jest',
  'node --test',
  'pytest|ruff|mypy',
  'python|python3 -m pytest|unittest',
  'cargo test|build|check|clippy',
  'go test|build|vet',
  'make test|lint|build|check',
  'mvn|gradle|./mvnw|./gradlew test|build|compile|check',
  'dotnet|swift test|build',
]

export const CommandRule = z.object({
  /** The words that a command starts with. `*` stands for any part of one word, and `a|b` for either. */
  command: z.string().trim().min(1).max(500),
  action: z.enum(['allow', 'ask', 'deny']),
})
export type CommandRule = z.infer<typeof CommandRule>

export const Question = z.object({
  question: z.string(),
  choices: z.array(z.object({ label: z.string(), description: z.string().default('') })),
  isMultiple: z.boolean().default(false),
})
export type Question = z.infer<typeof Question>

export const Answer = z.object({
  approved: z.boolean(),
  /** One for each question, in order. */
  answers: z.array(z.string().max(10_000)).max(20).default([]),
  /** With a denial: what the agent should do instead. */
  note: z.string().max(10_000).default(''),
})
export type Answer = z.infer<typeof Answer>
