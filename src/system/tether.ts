import { spawn } from 'node:child_process'

/**
 * Ends a process group when this process dies, even by SIGKILL: a watcher waits on a pipe that only this process
 * holds. Call the result once the group has gone, before its number can be given to another.
 */
export function tether(group: number): () => void {
  const script = 'read -r _; kill -s KILL -- "-$1"'
  const watcher = spawn('/bin/sh', ['-c', script, 'tether', String(group)], {
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  watcher.on('error', () => {})
  return () => void watcher.kill('SIGKILL')
}
