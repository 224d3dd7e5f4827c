import type { Work } from '../../agent/engines/engine.ts'
import type { SpecialistName } from '../../contracts/crew/core.ts'
import type { Db } from '../../store/database.ts'
import type { Crew } from '../crew.ts'
import type { JobContext } from '../jobs.ts'

/** The registry's groups of tools. `code` reads a clean copy of the base branch; `git` its history. */
export type ToolGroup =
  | 'code'
  | 'git'
  | 'forge'
  | 'deploys'
  | 'health'
  | 'memory'
  | 'remember'
  | 'skills'
  | 'search'
  | 'agents'

/** One piece of work for one specialist. */
export interface Mission<Input = unknown> {
  id: string
  projectId: string
  specialist: SpecialistName
  /** Shown on the dashboard and to the orchestrator, so it holds no stranger's words. */
  title: string
  brief: string
  input: Input
}

export interface Specialist<Input = unknown, Result = unknown> {
  name: SpecialistName
  /** For the orchestrator and the dashboard: what it is for, and what it may do unasked. */
  purpose: string
  autonomy: string
  system: string
  /** All that it has, beside the brief's own. Its autonomy is what these can do. */
  tools: ToolGroup[]
  brief(context: JobContext, mission: Mission<Input>): Promise<Pick<Work, 'prompt' | 'tools' | 'finishWith'>>
  /** Stores what follows from its result, such as a review, and gives its report for the chat. It may run twice. */
  conclude(context: JobContext, mission: Mission<Input>, ending: { text: string; result: Result }): Promise<string>
}

export interface Dispatch extends Omit<Mission, 'id' | 'input'> {
  /** Within the project. Dispatching again under the same key gives the same mission. */
  key: string
  input?: unknown
  /** A mission that must be done first. */
  after?: string
}

/** Gives the mission's id. Coder's becomes a task on the Desk, through `startCoder`. */
export declare function dispatch(crew: Crew, tx: Db, order: Dispatch): Promise<string>
/** Reopens a mission's conversation with a message, such as why its draft was rejected. The key makes that happen once. */
export declare function followUp(crew: Crew, missionId: string, key: string, text: string): Promise<void>
/** For a mission that no model conversation of Crew's own ends, which is Coder's. The report goes into the chat. */
export declare function endMission(
  crew: Crew,
  tx: Db,
  missionId: string,
  status: 'done' | 'failed',
  report: string,
): Promise<void>
