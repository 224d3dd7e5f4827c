import { z } from 'zod'
import { EngineName } from './engine.ts'
import { Mode } from './projects.ts'

/** The board's columns. */
export const Stage = z.enum(['todo', 'spec', 'doing', 'review', 'done'])
export type Stage = z.infer<typeof Stage>

export const TaskStatus = z.enum([
  'todo',
  // For a free place, or for the tasks that it depends on.
  'queued',
  'investigating',
  'spec-ready',
  'approved',
  'implementing',
  'judging',
  // For an answer in the inbox.
  'waiting',
  // By a usage limit; it goes on by itself at `resumeAt`.
  'paused',
  'stopped',
  'failed',
  // The judge found something missing.
  'incomplete',
  'review',
  'done',
  // Without a merge.
  'closed',
])
export type TaskStatus = z.infer<typeof TaskStatus>

/** A task with one of these moves on without the user. */
export const WORKING: TaskStatus[] = ['queued', 'investigating', 'implementing', 'judging']
export const NEEDING_USER: TaskStatus[] = ['spec-ready', 'waiting', 'failed', 'incomplete', 'review']

export const Priority = z.enum(['low', 'normal', 'high', 'urgent'])

export const TaskFields = z.object({
  title: z.string().trim().min(1).max(300),
  /** Markdown. */
  description: z.string().max(100_000),
  priority: Priority,
  labels: z.array(z.string().trim().min(1).max(40)).max(20),
  /** Ids of tasks that must be done before this one is implemented. */
  dependsOn: z.array(z.string()).max(50),
  mode: Mode,
  /** Null follows the project. */
  engine: EngineName.nullable(),
  repositoryId: z.string(),
  /** Null follows the repository. */
  baseBranch: z.string().trim().min(1).max(255).nullable(),
})
export type TaskFields = z.infer<typeof TaskFields>

export const TaskCard = TaskFields.pick({ title: true, priority: true, labels: true, mode: true }).extend({
  id: z.string(),
  projectId: z.string(),
  /** Counts within the project. */
  number: z.number(),
  stage: Stage,
  status: TaskStatus,
  /** Why it stands as it does, such as what the judge misses. */
  note: z.string(),
  /** The numbers of the tasks that it depends on and that are not done. */
  blockedBy: z.array(z.number()),
  pullRequest: z.string().nullable(),
  updatedAt: z.string(),
})
export type TaskCard = z.infer<typeof TaskCard>

export const Spec = z.object({
  /** Markdown. What is approved is this exact text. */
  text: z.string(),
  hash: z.string(),
  version: z.number(),
  author: z.enum(['agent', 'user']),
  approvedAt: z.string().nullable(),
  /** Such as a cited line that does not exist. */
  problems: z.array(z.string()),
})
export type Spec = z.infer<typeof Spec>

export const Verdict = z.object({
  isComplete: z.boolean(),
  /** The agent's own account. */
  summary: z.string(),
  /** Each keeps the task out of review. */
  missing: z.array(z.string()),
  /** For the reviewer: they keep nothing out. */
  remarks: z.array(z.string()),
  criteria: z.array(z.object({ text: z.string(), isMet: z.boolean(), evidence: z.string() })),
  checks: z.array(z.object({ command: z.string(), passed: z.boolean(), output: z.string(), durationMs: z.number() })),
  /** The commit that was judged. No other can be merged. */
  commit: z.string(),
})
export type Verdict = z.infer<typeof Verdict>

export const RunCard = z.object({
  id: z.string(),
  taskId: z.string(),
  projectId: z.string(),
  taskNumber: z.number(),
  taskTitle: z.string(),
  kind: z.enum(['investigate', 'implement']),
  engine: EngineName,
  status: z.enum(['running', 'waiting', 'done', 'failed', 'cancelled']),
  startedAt: z.string(),
  workedMs: z.number(),
  /** Input includes what was read from and written to the cache. */
  inputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number(),
})
export type RunCard = z.infer<typeof RunCard>

export const Task = TaskCard.extend(TaskFields.shape).extend({
  createdAt: z.string(),
  images: z.array(z.object({ id: z.string(), name: z.string() })),
  dependencies: z.array(TaskCard.pick({ id: true, number: true, title: true, status: true })),
  spec: Spec.nullable(),
  verdict: Verdict.nullable(),
  /** Null before the first run, and once the worktree is reclaimed. */
  worktree: z.object({ path: z.string(), branch: z.string(), baseBranch: z.string() }).nullable(),
  resumeAt: z.string().nullable(),
  /** The oldest first. */
  runs: z.array(RunCard),
})
export type Task = z.infer<typeof Task>
