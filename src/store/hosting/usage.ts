import type { Schema } from '../schema.ts'

export interface UsageTables {}

export const USAGE: Schema = {}
