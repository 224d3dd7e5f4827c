// The one folder that holds all of a demo.
import { spawn } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { errandEnd } from '../../system/errand.ts'
import { remove } from '../../system/files.ts'
import { killTree } from '../../system/process-tree.ts'

const MAX_DEPLOY_SECONDS = 10

export const homeIn = (root: string): string => join(root, '.vibebox')
/** Holds a folder for the running shop, with its log and its process id. */
export const hostsIn = (root: string): string => join(root, 'production')

const below = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []

/** A deploy outlives the daemon, and one that is under way is about to start a shop. */
export async function endShop(root: string): Promise<void> {
  for (const deploy of below(join(homeIn(root), 'deploys'))
    .flatMap(below)
    .flatMap(below))
    await errandEnd(deploy, MAX_DEPLOY_SECONDS * 1000).catch(() => {})
  const pids = below(hostsIn(root))
    .map((host) => join(host, 'pid'))
    .map((file) => (existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0))
  remove(hostsIn(root))
  await Promise.all(pids.filter(Boolean).map(killTree))
}

export async function sweep(root: string): Promise<void> {
  await endShop(root)
  remove(root)
}

/** For when the command and the daemon are both killed: a shell that outlives them. Call the result to end it. */
export function sweepAtLast(root: string): () => void {
  const script = `read -r _; left=$3
    while [ $((left -= 1)) -ge 0 ]; do [ -d "$1" ] || exit; sleep 1; done
    kill -s KILL -- "-$(cat "$2"/*/pid)"; rm -rf "$1"`
  const watcher = spawn('/bin/sh', ['-c', script, 'sweep', root, hostsIn(root), String(MAX_DEPLOY_SECONDS)], {
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  return () => void watcher.kill('SIGKILL')
}
