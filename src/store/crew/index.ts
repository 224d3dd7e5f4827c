import { CODER, type CoderTables } from './coder.ts'
import { CORE, type CoreTables } from './core.ts'
import { DEPLOY, type DeployTables } from './deploy.ts'
import { FORGE, type ForgeTables } from './forge.ts'
import { MISSIONS, type MissionsTables } from './missions.ts'
import { MONITOR, type MonitorTables } from './monitor.ts'
import { SUPPORT, type SupportTables } from './support.ts'
import { WRITERS, type WritersTables } from './writers.ts'

export type CrewTables = CoreTables &
  MissionsTables &
  MonitorTables &
  ForgeTables &
  DeployTables &
  CoderTables &
  SupportTables &
  WritersTables

/** Part of a migration: once released, a change is a new migration. */
export const CREW_SCHEMA = { ...CORE, ...MISSIONS, ...MONITOR, ...FORGE, ...DEPLOY, ...CODER, ...SUPPORT, ...WRITERS }
