// A task's worktree, from first to last.
export { ensureWorktree } from './create.ts'
export { gitInSandbox } from './private.ts'
export { reclaim } from './reclaim.ts'
export { type Worktree, worktreeOf } from './record.ts'
export { snapshot } from './snapshot.ts'
