import { readFileSync } from 'node:fs'
import { VibeError } from '../src/contracts/errors.ts'
import { type Command, runProcess, succeeded } from '../src/system/process.ts'

export interface Stage {
  name: string
  ms: number
}

export const totalMs = (stages: Stage[]): number => stages.reduce((sum, { ms }) => sum + ms, 0)

export const median = <T>(runs: T[], ms: (run: T) => number): T =>
  runs.toSorted((a, b) => ms(a) - ms(b))[Math.floor(runs.length / 2)]!

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`

export const line = (name: string, ...figures: string[]): void =>
  console.log(`  ${name.padEnd(52)}${figures.map((figure) => figure.padStart(11)).join('')}`)

export const row = (name: string, ms: number): string => `  ${name.padEnd(44)}${seconds(ms).padStart(9)}`

/** `VmHWM` is the most that it has ever held. */
export const residentMb = (pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS'): number =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024

/** How long a command took. One that fails has no time. */
export async function timeCommand(command: Command, signal: AbortSignal): Promise<number> {
  const result = await runProcess(command, { timeoutMs: 20 * 60_000, signal })
  signal.throwIfAborted()
  if (succeeded(result)) return result.durationMs
  throw new VibeError('failed', `${command.argv.join(' ')} failed:\n${result.output}`)
}
