import type { Schema } from '../schema.ts'

export interface SupportTables {}

export const SUPPORT: Schema = {}
