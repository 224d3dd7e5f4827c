import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { remove } from '../src/system/files.ts'
import { type Env, INSTALL_DIR } from '../src/system/settings.ts'
import { median, residentMb, row } from './timing.ts'

const RUNS = 9

interface Start {
  ms: number
  memoryMb: number
  scriptKb: number
}

/** From the command to the page and the scripts that it names. */
async function startOnce(env: Env): Promise<Start> {
  const began = performance.now()
  const daemon = Bun.spawn([join(INSTALL_DIR, 'bin/vibebox'), 'serve', '--port', '0', '--json'], { env })
  try {
    const { url } = JSON.parse(new TextDecoder().decode((await daemon.stdout.getReader().read()).value))
    const get = (path: string): Promise<string> => fetch(url + path, { proxy: false }).then((reply) => reply.text())
    const scripts = await Promise.all((await get('/')).match(/\/assets\/[^"]+\.js/g)!.map(get))
    return {
      ms: performance.now() - began,
      memoryMb: residentMb(daemon.pid),
      scriptKb: scripts.reduce((sum, script) => sum + Bun.gzipSync(script).length, 0) / 1000,
    }
  } finally {
    daemon.kill()
    await daemon.exited
  }
}

export async function benchDaemon(): Promise<void> {
  const env = { PATH: process.env.PATH, HOME: mkdtempSync(join(tmpdir(), 'vibebox-bench-')) }
  try {
    console.log(
      `Daemon, start to first page\n${row('the first time, which builds the page', (await startOnce(env)).ms)}`,
    )
    const starts: Start[] = []
    for (let run = 0; run < RUNS; run++) starts.push(await startOnce(env))
    const { ms, memoryMb, scriptKb } = median(starts, (start) => start.ms)
    console.log(row(`after that (median of ${RUNS})`, ms))
    console.log(`  ${Math.round(memoryMb)} MB resident; ${Math.round(scriptKb)} KB of JavaScript, gzipped`)
  } finally {
    remove(env.HOME)
  }
}
