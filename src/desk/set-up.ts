import { stripVTControlCharacters } from 'node:util'
import { runInWorkspace } from '../agent/tools/command.ts'
import { newLog, showingLive } from '../agent/tools/logs.ts'
import { VibeError } from '../contracts/errors.ts'
import { newId } from '../store/store.ts'
import { succeeded } from '../system/process.ts'
import { findRegistries } from '../system/registries.ts'
import type { Assignment } from './assignment.ts'
import { saveWorktree } from './git/record.ts'
import { notingLeftovers } from './git/staging.ts'

const MAX_MINUTES = 30
const LOGGED_BYTES = 8000
const NOTED_CHARS = 1000

/** Runs the repository's set-up command once a worktree, in the sandbox, with package registries in reach. */
export async function setUp(assignment: Assignment): Promise<void> {
  const { desk, settings, task, repository, worktree, workspace, run, signal, redactor } = assignment
  const command = repository.setupCommand
  if (worktree.isSetUp || !command) return
  const { hosts, env, files, proxy } = findRegistries(settings.env, settings.isFenced)
  const { reach = {}, readable = [], artifacts } = workspace
  const online = {
    ...workspace,
    readable: [...readable, ...files],
    reach: { ...reach, hosts: [...hosts, ...(reach.hosts ?? [])], env: { ...env, ...reach.env } },
    settings: { ...settings, env: { ...proxy, ...settings.env } },
  }
  await using _leftovers = await notingLeftovers(desk, worktree)
  const call = { conversation: 'set-up', call: newId(), name: 'set-up' }
  await run.emit({ type: 'tool.started', ...call, summary: command })
  const logFile = newLog(artifacts).path
  const how = { timeoutMs: MAX_MINUTES * 60_000, tailBytes: LOGGED_BYTES, logFile, signal, redactor }
  const result = await showingLive(logFile, assignment, () => runInWorkspace(online, command, how))
  const output = redactor.text(stripVTControlCharacters(result.output)).trim()
  await artifacts.recordCommand(command, result, logFile)
  await run.emit({ type: 'tool.finished', ...call, failed: !succeeded(result), output })
  signal.throwIfAborted()
  if (!succeeded(result)) {
    const why = result.outcome === 'timed-out' ? `did not end within ${MAX_MINUTES} minutes` : 'failed'
    throw new VibeError(
      'failed',
      `The set-up command (${command}) ${why}.\n${output.slice(-NOTED_CHARS).toWellFormed()}`,
    )
  }
  await saveWorktree(desk, task, Object.assign(worktree, { isSetUp: true }))
}
