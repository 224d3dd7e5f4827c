import type { Schema } from '../schema.ts'

export interface StorageTables {}

export const STORAGE: Schema = {}
