import { spawn } from 'node:child_process'
import { VibeError } from '../contracts/errors.ts'
import type { Command } from './process.ts'
import { killGroup } from './process-tree.ts'

const TIMEOUT_MS = 600_000
const MAX_BYTES = 256 * 2 ** 20
const MAX_ERROR_CHARS = 2000

export interface Call {
  input?: string | Buffer
  timeoutMs?: number
  signal?: AbortSignal
  /** The program is ended once it has printed more. */
  maxBytes?: number
}

export interface Captured {
  code: number | null
  stdout: Buffer
  stderr: string
  isCut: boolean
}

/** Runs a program for its exact output. It has no terminal on which to ask anything. */
export function capture({ argv, cwd, env }: Command, call: Call = {}): Promise<Captured> {
  const { input, signal, timeoutMs = TIMEOUT_MS, maxBytes = MAX_BYTES } = call
  const { promise, resolve, reject } = Promise.withResolvers<Captured>()
  const child = spawn(argv[0]!, argv.slice(1), { cwd, env, signal, detached: true })
  const chunks: Buffer[] = []
  let [bytes, stderr] = [0, '']
  const timer = setTimeout(() => {
    killGroup(child.pid)
    reject(new VibeError('failed', `${argv[0]} did not finish within ${timeoutMs / 1000} seconds.`))
  }, timeoutMs)
  // The signal by itself ends only the program, and not its helpers.
  child.once('error', () => signal?.aborted && killGroup(child.pid))
  child.stdout.on('data', (chunk: Buffer) => {
    if (bytes <= maxBytes) chunks.push(chunk)
    if ((bytes += chunk.length) > maxBytes) killGroup(child.pid)
  })
  child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk).slice(-MAX_ERROR_CHARS)))
  child.stdin.on('error', () => {}).end(input)
  child.once('error', reject).once('close', (code) => {
    const stdout = Buffer.concat(chunks).subarray(0, maxBytes)
    // An address can hold a password.
    resolve({ code, stdout, stderr: stderr.replaceAll(/\/\/[^/\s]*@/g, '//').trim(), isCut: bytes > maxBytes })
  })
  return promise.finally(() => clearTimeout(timer))
}
