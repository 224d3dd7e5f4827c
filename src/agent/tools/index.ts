import { readFileSync } from 'node:fs'
import type { Artifacts } from '../../store/artifacts.ts'
import type { Confinement, Sandbox } from '../../system/sandbox.ts'
import { readSettings, type Settings } from '../../system/settings.ts'
import type { Policy } from '../permissions.ts'
import type { Tool } from '../tool.ts'
import { findToolchains } from './confinement.ts'
import { editTool } from './edit.ts'
import { hashOf, reportingPathProblems } from './files.ts'
import { listTool } from './list.ts'
import { patchTool } from './patch.ts'
import { readTool } from './read.ts'
import { searchTool } from './search.ts'
import { shellTool } from './shell.ts'
import { Workspace } from './workspace.ts'
import { writeTool } from './write.ts'

export interface WorkspaceOptions {
  root: string
  /** Folders, relative to the root, that any tool may write in. All of it by default. */
  writable?: string[]
  /** Folders outside the root that commands can read. */
  readable?: string[]
  sandbox: Sandbox
  artifacts: Artifacts
  policy: Policy
  /** Where commands start, relative to the root. */
  commandFolder?: string
  /** What else commands can reach. */
  reach?: Pick<Confinement, 'mounts' | 'hosts' | 'ports' | 'env'>
  /** Leaves out every tool that can change anything, the shell too. */
  isReadOnly?: boolean
  /** Each change by a file tool needs an approval. */
  asksBeforeEdits?: boolean
  /** In `.gitignore`'s syntax. No file tool may change these. */
  protectedPaths?: string[]
  /** Files whose present content the prompt holds, so that they can be changed without a `read`. */
  alreadyRead?: string[]
  /** Tells which home to hide and where the user's toolchains are. This process's own by default. */
  settings?: Pick<Settings, 'home' | 'env'>
}

export function workspaceTools(options: WorkspaceOptions): Tool[] {
  const { root, writable = ['.'], readable = [], alreadyRead = [], artifacts } = options
  const { home, env } = options.settings ?? readSettings(process.env)
  const workspace = new Workspace(root, writable, home)
  const places = alreadyRead.map((file) => workspace.toRead(file))
  const quoted = Object.fromEntries(places.map(({ name, path }) => [name, hashOf(readFileSync(path))]))
  const fileTools = [
    readTool(workspace, artifacts),
    listTool(workspace),
    searchTool(workspace),
    writeTool(workspace),
    editTool(workspace),
    patchTool(workspace),
  ]
  return [
    ...fileTools.map((tool) => ({ ...reportingPathProblems(tool), quoted })),
    shellTool(workspace, { ...options, readable, toolchains: findToolchains(env) }),
  ]
}
