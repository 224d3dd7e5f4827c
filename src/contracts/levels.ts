// Apart from the schemas, so that the page can know them without loading zod.
import type { Level } from './permissions.ts'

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
