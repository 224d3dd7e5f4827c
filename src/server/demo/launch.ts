// The demo's daemon has a home and an environment of its own. It and the command each clear up when the other dies.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { VibeError } from '../../contracts/errors.ts'
import { capture } from '../../system/capture.ts'
import { openGit } from '../../system/git.ts'
import { killTree } from '../../system/process-tree.ts'
import { type Env, INSTALL_DIR } from '../../system/settings.ts'
import type { Address } from '../address.ts'
import { homeIn, sweep, sweepAtLast } from './folder.ts'

const MAX_ENDING_MS = 10_000

export interface Launched extends AsyncDisposable {
  address: Address
  home: string
  /** Whether it was told to end, as by Settings in the page. */
  ended: Promise<boolean>
}

/** A version manager's shim finds no Node from another home, so the real one comes first. */
async function findTools(env: Env): Promise<string> {
  await openGit(env, '/')
  const node = await capture({ argv: ['node', '-p', 'process.execPath'], cwd: '/', env }).catch(() => undefined)
  const PATH = `${dirname(`${node?.stdout}`.trim())}:${env.PATH}`
  if (node?.code === 0 && Bun.which('npm', { PATH })) return PATH
  throw new VibeError('refused', "The demo's shop needs Node and npm, and they were not found.")
}

export async function launchDemo(env: Env, paceMs: number, signal: AbortSignal): Promise<Launched> {
  const PATH = await findTools(env)
  signal.throwIfAborted()
  await using undo = new AsyncDisposableStack()
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'vibebox-demo-')))
  undo.defer(sweepAtLast(root))
  undo.defer(() => sweep(root))
  const argv = [join(INSTALL_DIR, 'bin/bun'), join(import.meta.dir, 'main.ts'), root, String(paceMs)]
  const daemon = spawn('/bin/sh', argv, {
    cwd: root,
    env: { PATH, HOME: root, TMPDIR: root, TZ: env.TZ, LANG: env.LANG },
    detached: true,
  })
  let errors = ''
  daemon.stderr.on('data', (chunk) => (errors = (errors + chunk).slice(-2000)))
  const ended = once(daemon, 'exit').then(([code]) => code === 0)
  undo.defer(async () => {
    daemon.stdin.destroy()
    const timer = setTimeout(() => killTree(daemon.pid!), MAX_ENDING_MS)
    await ended.finally(() => clearTimeout(timer))
  })
  const ready = once(createInterface(daemon.stdout), 'line', { signal }).catch(() => signal.throwIfAborted())
  const said = await Promise.race([ready, ended])
  if (!Array.isArray(said)) throw new VibeError('failed', `The demo could not start. ${errors.trim()}`)
  const kept = undo.move()
  return { address: JSON.parse(said[0]), home: homeIn(root), ended, [Symbol.asyncDispose]: () => kept.disposeAsync() }
}
