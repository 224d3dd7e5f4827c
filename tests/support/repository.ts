import { execFileSync } from 'node:child_process'
import { scratch } from './scratch.ts'

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }

export const git = (folder, ...args) => execFileSync('git', args, { cwd: folder, env, stdio: 'pipe' }).toString().trim()

/** A real repository whose `main` has these files in one commit. */
export function repository(files) {
  const folder = scratch(files)
  git(folder, 'init', '-b', 'main')
  git(folder, 'config', 'user.name', 'Test')
  git(folder, 'config', 'user.email', 'test@example.com')
  git(folder, 'add', '.')
  git(folder, 'commit', '-m', 'Start')
  return folder
}

/** `sum` leaves out the first number, and the one test does not notice. */
export const SUMS = {
  '.gitignore': 'node_modules\n.env\n',
  'package.json': JSON.stringify({ name: 'sums', type: 'module', scripts: { test: 'node test/sum.test.js' } }),
  'src/sum.js': 'export function sum(numbers) {\n  return numbers.slice(1).reduce((a, b) => a + b, 0)\n}\n',
  'test/sum.test.js':
    "import assert from 'node:assert'\nimport { sum } from '../src/sum.js'\nassert.equal(sum([]), 0)\n",
}
