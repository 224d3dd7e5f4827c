import type { Schema } from '../schema.ts'

export interface MonitorTables {}

export const MONITOR: Schema = {}
