// The product's history, for agents. Only what is committed can be reached, and no program of the repository's runs.
import { z } from 'zod'
import { defineTool, type Tool, ToolError } from '../../agent/tool.ts'
import { forDiffs } from '../../desk/git/contents.ts'
import type { Git } from '../../system/git.ts'
import type { JobContext } from '../jobs.ts'
import { passingOnRefusals } from '../tools/refusals.ts'
import { fullId } from './code.ts'
import { knownBase, openPlace } from './place.ts'

export const MAX_SHOWN_BYTES = 30_000
const MAX_BLAMED = 200
const TIMEOUT_MS = 60_000
const PATCH = ['diff-tree', '-r', '-M', '--stat=120', '--patch', '--no-ext-diff', '--no-textconv']
const SHOW = [...PATCH, '--root', '--always', '--diff-merges=first-parent', '--pretty=medium']
const LOG = ['rev-list', '--no-commit-header', '--format=%h %cI %an: %s']

const CommitId = z.string().regex(/^[0-9a-f]{7,64}$/i, "Give a commit's id, not a name")
const OrLatest = CommitId.optional().describe("By default the base branch's latest")
const Path = z.string().regex(/^[^\0]+$/)
const Within = Path.optional().describe("Only this file or folder, from the repository's root")

const only = (path?: string): string[] => ['--', ...(path ? [`:(literal)${path}`] : [])]

export function gitTools({ crew, projectId, signal }: JobContext): Tool[] {
  /** `argsOf` gets the commits in full. */
  async function show(ids: (string | undefined)[], argsOf: (...commits: string[]) => string[]): Promise<string> {
    const place = await openPlace(crew, projectId)
    const git = forDiffs(place.repo.git, place.repo.common).with({}, { 'core.quotePath': 'false' })
    const commits = await Promise.all(ids.map((id) => (id ? requireCommit(git, id) : knownBase(place))))
    const call = { maxBytes: MAX_SHOWN_BYTES, timeoutMs: TIMEOUT_MS, signal }
    const args = argsOf(...commits)
    // Blame's settings can name a file of the checkout.
    const { code, stdout, stderr, isCut } = await (args[0] === 'blame' ? place.repo.git : git).attempt(args, call)
    if (isCut) return `${stdout}\n[Cut at ${MAX_SHOWN_BYTES} bytes. Name a path, or ask for less.]`
    if (code !== 0) throw new ToolError(stderr)
    return stdout.toString().trimEnd() || 'Nothing.'
  }
  return [
    defineTool({
      name: 'git_log',
      description: 'List commits, the latest first: id, time, author and subject.',
      input: z.object({ from: OrLatest, path: Within, count: z.int().min(1).max(100).default(20) }),
      run: ({ from, path, count }) => show([from], (tip) => [...LOG, `--max-count=${count}`, tip, ...only(path)]),
    }),
    defineTool({
      name: 'git_show',
      description: "Show a commit's message and what it changed.",
      input: z.object({ commit: CommitId, path: Within }),
      run: ({ commit, path }) => show([commit], (id) => [...SHOW, id, ...only(path)]),
    }),
    defineTool({
      name: 'git_diff',
      description: 'Show what changed between two commits.',
      input: z.object({ from: CommitId, to: OrLatest, path: Within }),
      run: ({ from, to, path }) => show([from, to], (...range) => [...PATCH, ...range, ...only(path)]),
    }),
    defineTool({
      name: 'git_blame',
      description: `Show which commit last changed each line of a file, ${MAX_BLAMED} lines at a time.`,
      input: z.object({ path: Path, line: z.int().min(1).default(1).describe('The first line'), commit: OrLatest }),
      run: ({ path, line, commit }) =>
        show([commit], (id) => ['blame', '--no-textconv', '--root', `-L${line},+${MAX_BLAMED}`, id, '--', path]),
    }),
  ].map(passingOnRefusals)
}

async function requireCommit(git: Git, id: string): Promise<string> {
  const found = await fullId(git, id)
  if (!found) throw new ToolError(`There is no commit ${id}. git_log lists them.`)
  return found
}
