import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { closeSync, openSync, writeFileSync } from 'node:fs'
import type { Readable, Writable } from 'node:stream'
import { drain, readMasked, Tail } from './output.ts'
import { killGroup, killTree } from './process-tree.ts'
import { Redactor } from './redactor.ts'
import type { Env } from './settings.ts'
import { tether } from './tether.ts'

const DEFAULT_TAIL_BYTES = 30_000
/** A command that prints without end must not fill the disk. */
export const MAX_LOG_BYTES = 256 * 2 ** 20
/** Bun would otherwise obey the `.env` and `bunfig.toml` of the folder that it starts in. */
export const PLAIN_BUN = [process.execPath, '--no-env-file', '--no-install', '--config=/dev/null']

export interface Command {
  argv: string[]
  cwd?: string
  /** The child's whole environment. */
  env: Env
  /** Whether it must end when VibeBox is killed. Bubblewrap sees to that by itself. */
  isTethered?: boolean
}

type Child = ChildProcessByStdio<Writable | null, Readable, Readable>

export interface ProcessOptions {
  timeoutMs: number
  signal?: AbortSignal
  /** Receives the output up to `MAX_LOG_BYTES`, of which the result keeps only the end. */
  logFile?: string
  tailBytes?: number
  /** Masks secrets in both the log and the result. */
  redactor?: Redactor
}

export interface ProcessResult {
  outcome: 'exited' | 'signalled' | 'timed-out' | 'aborted'
  exitCode: number | null
  signal: string | null
  /** The end of standard output and standard error, interleaved. */
  output: string
  totalBytes: number
  durationMs: number
}

export const succeeded = (result: ProcessResult): boolean => result.outcome === 'exited' && result.exitCode === 0

/** Starts a command as the leader of a new group, which ends with it. */
export function spawnGroup({ argv, cwd, env, isTethered }: Command, input: 'ignore' | 'pipe'): Child {
  const child = spawn(argv[0]!, argv.slice(1), { cwd, env, detached: true, stdio: [input, 'pipe', 'pipe'] }) as Child
  const untether = isTethered && child.pid ? tether(child.pid) : undefined
  return child.once('exit', () => {
    killGroup(child.pid)
    untether?.()
  })
}

/**
 * Runs a command to its end. However it ends, nothing that it started is left running. Only a daemon that left both
 * its group and its parent can outlive it, and only outside the sandbox.
 */
export async function runProcess(command: Command, options: ProcessOptions): Promise<ProcessResult> {
  const { timeoutMs, signal, logFile, tailBytes = DEFAULT_TAIL_BYTES, redactor = new Redactor() } = options
  const started = performance.now()
  const log = logFile ? openSync(logFile, 'w') : undefined
  const child = spawnGroup(command, 'ignore')
  const tail = new Tail(tailBytes)
  let totalBytes = 0
  let stopped: 'timed-out' | 'aborted' | undefined
  let killed: Promise<void> | undefined
  const { promise: exited, resolve, reject } = Promise.withResolvers<void>()
  const collect = (chunk: Buffer): void => {
    try {
      if (log !== undefined && totalBytes < MAX_LOG_BYTES) writeFileSync(log, chunk)
    } catch (error) {
      reject(error)
    }
    totalBytes += chunk.length
    tail.add(chunk)
  }
  const stop = (why: typeof stopped): void => {
    if (!child.pid || child.exitCode !== null || child.signalCode) return
    stopped ??= why
    killed = killTree(child.pid)
  }
  const abort = (): void => stop('aborted')
  const closed = new Promise((done) => child.once('close', done))
  child.once('exit', () => resolve()).once('error', reject)
  const flush = readMasked([child.stdout, child.stderr], redactor, collect)
  const timer = setTimeout(stop, timeoutMs, 'timed-out')
  signal?.addEventListener('abort', abort)
  if (signal?.aborted) abort()
  try {
    await exited
    await killed
    await drain(closed)
    flush()
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', abort)
    killGroup(child.pid)
    child.stdout.destroy()
    child.stderr.destroy()
    if (log !== undefined) closeSync(log)
  }
  return {
    outcome: stopped ?? (child.signalCode ? 'signalled' : 'exited'),
    exitCode: child.exitCode,
    signal: child.signalCode,
    output: tail.text,
    totalBytes,
    durationMs: Math.round(performance.now() - started),
  }
}
