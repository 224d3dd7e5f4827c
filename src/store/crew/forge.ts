import type { Schema } from '../schema.ts'

export interface ForgeTables {}

export const FORGE: Schema = {}
