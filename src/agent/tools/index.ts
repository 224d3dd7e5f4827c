import { readFileSync } from 'node:fs'
import type { Artifacts } from '../../store/artifacts.ts'
import type { Confinement, Sandbox } from '../../system/sandbox.ts'
import { readSettings, type Settings } from '../../system/settings.ts'
import type { Policy } from '../permissions.ts'
import type { Tool } from '../tool.ts'
import { editTool } from './edit.ts'
import { hashOf, reportingPathProblems } from './files.ts'
import { listTool } from './list.ts'
import { patchTool } from './patch.ts'
import { readTool } from './read.ts'
import { searchTool } from './search.ts'
import { shellTool } from './shell.ts'
import { type Guards, Workspace } from './workspace.ts'
import { writeTool } from './write.ts'

export interface WorkspaceOptions extends Guards {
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
  reach?: Pick<Confinement, 'mounts' | 'home' | 'hosts' | 'ports' | 'env'>
  /** Files whose present content the prompt holds, so that they can be changed without a `read`. */
  alreadyRead?: string[]
  /** Tells which home to hide and where the user's toolchains are. This process's own by default. */
  settings?: Pick<Settings, 'home' | 'env'>
}

/** Its `toRead` and `toWrite` are the path checks of either engine's file tools. */
export function openWorkspace(options: Omit<WorkspaceOptions, 'artifacts'>): Workspace {
  const { home } = options.settings ?? readSettings(process.env)
  return new Workspace(options.root, options.writable ?? ['.'], home, options)
}

export function workspaceTools(options: WorkspaceOptions): Tool[] {
  const { alreadyRead = [], artifacts, isReadOnly } = options
  const workspace = openWorkspace(options)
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
  const tools = [...fileTools.map((tool) => ({ ...reportingPathProblems(tool), quoted })), shellTool(options)]
  return tools.filter(({ mutates }) => !(mutates && isReadOnly))
}
